import { useEffect, useState } from "preact/hooks";
import { ask, meet, showError } from "../api/http";
import { MyEvents } from "../events/MyEvents";
import { useTitle } from "../lib/screen";
import type { MyPage as Page, PastGame } from "../protocol/messages";
import { PuzzleProgress } from "../puzzles/PuzzleProgress";
import { percent } from "../text/money";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Figures } from "../ui/Figures";
import { HomeLink } from "../ui/Logo";
import { MessagePage } from "../ui/MessagePage";
import { ratingText } from "../ui/Name";
import { PreferencesButton } from "../ui/Preferences";
import { Data, Devices } from "./Identity";
import { Games, Rivals } from "./lists";
import { Replays } from "./Replays";
import { Trend } from "./Trend";
import "./me.css";

const PENDING_MS = 3000;
const NEWCOMER_GAMES = 5;

export default function MyPage() {
  const [page, setPage] = useState<Page | Error | null>(null);
  const [older, setOlder] = useState<PastGame[]>([]);
  useTitle(t("home.my_page"));
  const load = () => ask<Page>("GET", "/api/me/page").then(setPage);
  useEffect(() => {
    if (page instanceof Error || (page && !page.games.some(({ pending }) => pending))) return;
    // A failure to refresh keeps what is shown.
    const refresh = () => load().catch((error) => page || setPage(error));
    const timer = setTimeout(refresh, page ? PENDING_MS : 0);
    return () => clearTimeout(timer);
  }, [page]);
  if (page instanceof Error) {
    return (
      <MessagePage title={t("me.failed")} text={page.message}>
        <Button onClick={() => setPage(null)}>{t("door.try_again")}</Button>
      </MessagePage>
    );
  }
  if (!page) return <MessagePage />;
  const oldest = page.games.at(-1)?.number ?? 0;
  const games = [...page.games, ...older.filter(({ number }) => number < oldest)];
  const before = games.at(-1)?.number ?? 0;
  const loadOlder = () =>
    ask<Page>("GET", `/api/me/page?before=${before}`).then(
      (more) => setOlder([...older, ...more.games]),
      showError,
    );
  const changed = async () => {
    setOlder([]);
    await Promise.all([load(), meet()]);
  };
  return (
    <div class="page me">
      <header class="masthead row">
        <HomeLink />
        <PreferencesButton />
      </header>
      <main class="stack">
        <Summary page={page} games={games} />
        <div class="halves">
          <Games
            games={games}
            gently={isNewcomer(page)}
            onOlder={before > 1 ? loadOlder : undefined}
          />
          <div class="stack">
            <MyEvents key={page.name} />
            <PuzzleProgress version={page} />
            <Replays page={page} />
            <Rivals rivals={page.rivals} />
            <Devices page={page} onChange={changed} />
            <Data page={page} onChange={changed} />
          </div>
        </div>
      </main>
    </div>
  );
}

/** A first few games say little, and a low figure would only discourage. */
const isNewcomer = ({ totals }: Page) => totals.games < NEWCOMER_GAMES;

function Summary({ page, games }: { page: Page; games: PastGame[] }) {
  const { name, totals } = page;
  const series = (key: "rating" | "accuracy") => games.flatMap((game) => game[key] ?? []).reverse();
  const accuracies = isNewcomer(page) ? [] : series("accuracy");
  const mean = accuracies.reduce((sum, each) => sum + each, 0) / accuracies.length;
  const accuracy: [string, number][] = accuracies.length
    ? [[t("review.accuracy"), Math.round(mean)]]
    : [];
  const decided = totals.wins + totals.losses;
  return (
    <section class="panel stack">
      <div>
        <h1>
          <bdi>{name}</bdi>
        </h1>
        <small class="muted">{t("me.private")}</small>
      </div>
      <Figures
        figures={[
          [t("me.rating"), totals.rating ? ratingText(totals.rating) : "–"],
          [t("me.games"), totals.games],
          [t("me.wins"), decided ? percent(totals.wins / decided) : "–"],
          ...accuracy,
        ]}
      />
      {!isNewcomer(page) && (
        <div class="trends">
          <Trend measure={t("me.rating")} values={series("rating")} withBots />
          <Trend measure={t("review.accuracy")} values={accuracies} />
        </div>
      )}
      <small class="muted">
        {t("me.counts")} {totals.rating?.provisional && t("me.provisional")}
      </small>
    </section>
  );
}
