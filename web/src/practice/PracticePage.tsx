import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { ask, enter, requestId, showError } from "../api/http";
import type { GameRecord } from "../game/analysis";
import { AnswerSource } from "../game/answer";
import { navigate } from "../lib/router";
import type { Listing } from "../protocol/messages";
import { Table } from "../table/Table";
import { useTable } from "../table/ui_state";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { MessagePage } from "../ui/MessagePage";
import { Sheet } from "../ui/Sheet";
import { Grade } from "./Grade";

interface Props {
  code: string;
  step: number;
  seat: number;
}

/** Try again: one decision of a finished game, answered anew and graded. It makes no room. */
export default function PracticePage({ code, step, seat }: Props) {
  const [source, setSource] = useState<AnswerSource | Error | null>(null);
  useEffect(() => {
    if (source instanceof AnswerSource) return () => source.close();
    if (!source) openDecision({ code, step, seat }).then(setSource, setSource);
  }, [source]);
  const again = () => setSource(null);
  if (source instanceof Error) {
    return (
      <MessagePage title={t("retry.none")} text={source.message}>
        <Button onClick={again}>{t("door.try_again")}</Button>
      </MessagePage>
    );
  }
  if (!source) return <MessagePage />;
  return (
    <Table source={source} title={t("coach.try_again")}>
      <Coaching source={source} again={again} />
    </Table>
  );
}

async function openDecision({ code, step, seat }: Props): Promise<AnswerSource> {
  const room = `/api/rooms/${encodeURIComponent(code)}`;
  const [{ phase }, { actions = [], ...record }] = await Promise.all([
    ask<Listing>("GET", room),
    ask<GameRecord>("GET", `${room}/record`),
  ]);
  // A player could otherwise edit the address, and get hints for the move that they are on.
  if (phase !== "over") throw new Error(t("error.not_over"));
  if (!(step >= 0 && step <= actions.length && seat >= 0)) throw new Error(t("ui.no_page"));
  const source = new AnswerSource(code, { ...record, actions: actions.slice(0, step) }, seat);
  await source.open();
  return source;
}

/** The task above the stage, and once it is answered, the grade and the ways to go on. */
function Coaching({ source, again }: { source: AnswerSource; again: () => void }) {
  const { desk, view } = useTable();
  const { code, start: step, seat } = source;
  const { complete, grade } = source.attempt.value ?? {};
  const [wholeTurn] = useState(view.waiting?.for === "manage");
  const [request] = useState(requestId);
  const [closed, setClosed] = useState(false);
  const [opening, setOpening] = useState(false);

  const toReview = () => navigate(`/replay/${code}`);
  const playOn = async () => {
    if (opening) return;
    setOpening(true);
    const body = { step, seat, answer: source.played, request };
    await enter(`/api/rooms/${code}/retry`, body).catch(showError);
    setOpening(false);
  };
  const goesOn = view.winner === null && !view.players[seat].out;
  const next = goesOn
    ? { text: t(opening ? "replay.setting_up" : "coach.play_on"), run: playOn }
    : { text: t("coach.to_review"), run: toReview };
  const status = t(grade ? `coach.grade.${grade.verdict}` : "retry.ungraded");
  const task = t(wholeTurn ? "retry.banner_turn" : "retry.banner");

  useLayoutEffect(() => {
    desk.banner.value = (
      <>
        <span>{complete ? t("retry.answered") : task}</span>
        <Button small tone="quiet" icon="leave" label={t("coach.to_review")} onClick={toReview} />
      </>
    );
    if (!complete) return;
    const others = [
      { text: t("coach.try_again"), run: again },
      grade ? { text: t("retry.grade"), run: () => setClosed(false) } : undefined,
    ];
    desk.prompt.value = { status, main: next, others };
  }, [complete, opening, task]);

  if (!grade || closed) return null;
  return (
    <Sheet clear title={status} onClose={() => setClosed(true)}>
      <Grade grade={grade}>
        <div class="row wrap">
          <Button class="grow" icon="undo" onClick={again}>
            {t("coach.try_again")}
          </Button>
          <Button class="grow" tone="main" onClick={next.run}>
            {next.text}
          </Button>
        </div>
        {goesOn && (
          <Button tone="quiet" onClick={toReview}>
            {t("coach.to_review")}
          </Button>
        )}
      </Grade>
    </Sheet>
  );
}
