import { useEffect, useState } from "preact/hooks";
import { ask } from "../api/http";
import { siteUrl } from "../lib/basePathAndBuild";
import type { NextPuzzle } from "../protocol/messages";
import { Table } from "../table/Table";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { MessagePage } from "../ui/MessagePage";
import { Solving } from "./Solving";
import { type PuzzleSource, sourceOf } from "./sources";

/** One puzzle after another, each on the whole table. */
export function Run({ run }: { run: string }) {
  // A new object asks again.
  const [wanted, setWanted] = useState({ after: "" });
  const [shown, setShown] = useState<PuzzleSource | Error | "none" | null>(null);
  useEffect(() => {
    let current = true;
    const opening = openNext(run, wanted.after).catch((error: Error) => error);
    opening.then((next) => current && setShown(next));
    return () => {
      current = false;
      opening.then((old) => typeof old === "object" && "close" in old && old.close());
    };
  }, [wanted]);
  const load = (after: string) => {
    setShown(null);
    setWanted({ after });
  };
  const overview = (
    <a class="button main" href={siteUrl("/puzzles")}>
      {t("puzzle.open")}
    </a>
  );
  if (!shown) return <MessagePage />;
  if (shown === "none") {
    return (
      <MessagePage title={t("puzzle.none_left")} text={t("puzzle.mistakes_about")}>
        {overview}
      </MessagePage>
    );
  }
  if (shown instanceof Error) {
    return (
      <MessagePage title={t("puzzle.not_opened")} text={shown.message}>
        <Button onClick={() => load(shown instanceof Unopened ? shown.id : wanted.after)}>
          {t("door.try_again")}
        </Button>
        {overview}
      </MessagePage>
    );
  }
  return (
    <Table source={shown} title={t(run === "daily" ? "puzzle.daily" : "home.puzzles")}>
      <Solving source={shown} run={run} onNext={() => load(shown.marker.puzzle.id)} />
    </Table>
  );
}

/** Trying again goes on to the next puzzle, so that one which cannot be shown blocks no run. */
class Unopened extends Error {
  id = "";
}

async function openNext(run: string, after: string): Promise<PuzzleSource | "none"> {
  const url = `/api/puzzles/next/${encodeURIComponent(run)}?after=${after}`;
  const { puzzle } = await ask<NextPuzzle>("GET", url);
  if (!puzzle) return "none";
  const source = sourceOf(puzzle);
  await source.open().catch(({ message }: Error) => {
    throw Object.assign(new Unopened(message), { id: puzzle.id });
  });
  return source;
}
