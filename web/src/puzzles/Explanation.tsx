import type { PuzzleGrade, PuzzleLine, PuzzleOutcome } from "../protocol/messages";
import { Lines } from "../table/coach/Lines";
import { useTable } from "../table/ui_state";
import { Told } from "../text/phrase";
import { t } from "../text/t";

/** Each tested answer with its chance, the reason for the best, and what it did to the level. */
export function Explanation({ grade, outcome }: { grade: PuzzleGrade; outcome: PuzzleOutcome }) {
  const { seats } = useTable().info;
  const { lines = [], games, why, verdict } = grade;
  const { change, standing, comes_back } = outcome;
  const match = lines.find((line) => line.match)?.match;
  const weighed = lines.map((line, at) => ({
    label: labelOf(line, at, Boolean(games)),
    move: line.move ?? undefined,
    chance: line.chance,
    good: at === 0,
  }));
  return (
    <>
      <div>
        <Lines lines={weighed.slice(0, 1)} players={seats} />
        {why && (
          <p class="reason">
            <Told phrase={why} players={seats} />
          </p>
        )}
      </div>
      <Lines lines={weighed.slice(1)} players={seats} />
      <small class="muted">
        {match && match !== "same" && `${t(`puzzle.match.${match}`)} `}
        {games ? t("puzzle.by_games", { count: games }) : t("puzzle.by_coach")}
        {verdict === "wrong" && comes_back && ` ${t("puzzle.comes_back")}`}
      </small>
      {change !== 0 && (
        <p>
          {t("puzzle.level")} <b>{standing.level}</b>{" "}
          <b class={change > 0 ? "gain" : "muted"}>
            ({change > 0 ? "+" : "−"}
            {Math.abs(change)})
          </b>
        </p>
      )}
    </>
  );
}

function labelOf({ match }: PuzzleLine, at: number, tested: boolean): string {
  if (match === "same") return t("coach.your_answer");
  if (match) return t("puzzle.nearest");
  if (!tested) return t(at ? "coach.next_best" : "coach.better");
  return at ? t("puzzle.place", { place: at + 1 }) : t("puzzle.best");
}
