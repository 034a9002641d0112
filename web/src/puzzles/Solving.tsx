import { useLayoutEffect, useState } from "preact/hooks";
import { showError } from "../api/http";
import { navigate } from "../lib/router";
import type { PosedPuzzle, PuzzleChoice } from "../protocol/messages";
import { NO_DRAFT, pileOf } from "../table/trade/deal";
import { type AtTable, useTable } from "../table/ui_state";
import { money } from "../text/money";
import { Told } from "../text/phrase";
import { isolated, t } from "../text/t";
import { Button } from "../ui/Button";
import { Scroller } from "../ui/Scroller";
import { Sheet } from "../ui/Sheet";
import { Explanation } from "./Explanation";
import { Share } from "./Share";
import { type PuzzleSource, restart } from "./sources";

interface Props {
  source: PuzzleSource;
  run: string;
  onNext: () => void;
}

/** The task above the stage, and once it is answered, the grade and the way on. */
export function Solving({ source, run, onNext }: Props) {
  const table = useTable();
  const { desk, info } = table;
  const { puzzle, outcome } = source.marker;
  const { marked, standing } = outcome.value ?? {};
  const grade = marked?.grade;
  const [task] = useState(() => taskOf(puzzle, table));
  const [sheet, setSheet] = useState<"grade" | "deals" | null>(null);
  const [dealsUnseen, setDealsUnseen] = useState(!!puzzle.choices?.length);
  const showDeals = () => {
    setDealsUnseen(false);
    setSheet("deals");
  };
  const close = () => setSheet(null);
  const again = (choice?: PuzzleChoice) => restart(source, choice?.actions).catch(showError);

  const untested = grade?.verdict === "untested";
  const status = grade ? t(`puzzle.verdict.${grade.verdict}`) : "";
  const onward =
    run === "daily"
      ? { text: t("puzzle.more"), run: () => navigate("/puzzles/all") }
      : { text: t("puzzle.next"), run: onNext };
  const main = untested ? { text: t("coach.try_again"), run: () => again() } : onward;

  // Drafts are kept by room, and no puzzle has one.
  useLayoutEffect(() => {
    for (const to of info.seats.keys()) {
      const stale = desk.drafts.offer(puzzle.seat, to) !== NO_DRAFT;
      if (stale) desk.drafts.setOffer(puzzle.seat, to, NO_DRAFT);
    }
  }, []);
  useLayoutEffect(() => {
    setSheet(grade ? "grade" : null);
    if (grade) desk.open(null);
  }, [grade]);
  useLayoutEffect(() => {
    const leave = () => navigate("/puzzles");
    desk.banner.value = (
      <>
        <span>{grade ? t("retry.answered") : task}</span>
        {!grade && !dealsUnseen && !!puzzle.choices?.length && (
          <Button small tone="main" onClick={showDeals}>
            {t("puzzle.deals")}
          </Button>
        )}
        <Button small tone="quiet" icon="leave" label={t("puzzle.open")} onClick={leave} />
      </>
    );
    const others = [{ text: t("puzzle.explain"), run: () => setSheet("grade") }];
    // Or the gold button would be End turn, which answers "none" to deals that were never shown.
    const first = {
      status: t("dock.your_turn"),
      main: { text: t("puzzle.deals"), run: showDeals },
    };
    desk.prompt.value = grade ? { status, main, others } : dealsUnseen ? first : null;
  }, [grade, status, dealsUnseen]);

  if (sheet === "deals") {
    const draft = (choice: PuzzleChoice) => {
      const [offer] = choice.actions;
      close();
      if (offer.do !== "offer") return again(choice);
      const [give, take] = [pileOf(offer.give ?? {}), pileOf(offer.take ?? {})];
      desk.drafts.setOffer(puzzle.seat, offer.to, { give, take, lift: offer.lift ?? [] });
      desk.tradeWith(puzzle.seat, offer.to);
    };
    return (
      <Sheet clear title={t("puzzle.theme.deal")} onClose={close}>
        <div class="stack">
          <p>{t("puzzle.deals_about")}</p>
          <Choices choices={puzzle.choices ?? []} onPick={draft} />
        </div>
      </Sheet>
    );
  }
  if (!grade || !outcome.value || !sheet) return null;
  return (
    <Sheet clear title={status} onClose={close}>
      <div class="stack graded">
        <Scroller class="stack counsel" label={t("puzzle.explain")}>
          {untested ? (
            <>
              <p>{t(grade.choices?.length ? "puzzle.untested" : "retry.ungraded")}</p>
              <Choices choices={grade.choices ?? []} onPick={again} />
            </>
          ) : (
            <Explanation grade={grade} outcome={outcome.value} />
          )}
          {run === "daily" && standing && standing.day_solved !== null && (
            <Share standing={standing} />
          )}
        </Scroller>
        <div class="row wrap ways-on">
          {untested && (
            <Button class="grow" onClick={onward.run}>
              {onward.text}
            </Button>
          )}
          <Button class="grow" tone="main" onClick={main.run}>
            {main.text}
          </Button>
        </div>
      </div>
    </Sheet>
  );
}

function Choices(props: { choices: PuzzleChoice[]; onPick: (choice: PuzzleChoice) => unknown }) {
  const { info } = useTable();
  return (
    <>
      {props.choices.map((choice) => (
        <Button key={choice} class="tested-answer" onClick={() => props.onPick(choice)}>
          <span>
            <Told phrase={choice.move} players={info.seats} />
          </span>
        </Button>
      ))}
    </>
  );
}

function taskOf(puzzle: PosedPuzzle, { view, info }: AtTable): string {
  const { kind, rival_limit = 0, failed, day_is_counted } = puzzle;
  const { waiting } = view;
  const rival = waiting?.for === "bid" ? waiting.leader : waiting?.for === "trade" && waiting.from;
  const name = typeof rival === "number" ? isolated(info.seats[rival].name) : "";
  if (!kind) return t(waiting?.for === "manage" ? "puzzle.task.own_turn" : "puzzle.task.own");
  const task =
    info.rules.jail_rent === false
      ? t("puzzle.task.jail_no_rent")
      : t(`puzzle.task.${kind}`, { name, amount: money(rival_limit) });
  if (day_is_counted) return t("puzzle.task.counted", { task });
  return failed ? t("puzzle.task.again", { task }) : task;
}
