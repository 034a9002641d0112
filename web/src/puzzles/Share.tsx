import { linkTo } from "../api/http";
import type { PuzzleStanding } from "../protocol/messages";
import { language } from "../text/language";
import { t, tx } from "../text/t";
import { CopyField } from "../ui/CopyField";
import { DAY_MS, dateOf } from "./standing";

/** The line says how today's puzzle went, and nothing of the puzzle. */
export function Share({ standing: { day, day_solved, streak } }: { standing: PuzzleStanding }) {
  const marks = day_solved ? `✅${streak > 1 ? ` 🔥${streak}` : ""}` : "❌";
  const title = t("puzzle.share_line", { date: dateOf(day) });
  const next = new Date((day + 1) * DAY_MS).toLocaleTimeString(language.value.locale, {
    timeStyle: "short",
  });
  return (
    <div class="stack share-result">
      <b>{t("puzzle.share")}</b>
      <CopyField label={t("puzzle.share")} text={`${marks} ${title} ${linkTo("/puzzles/daily")}`} />
      <small class="muted">{tx("puzzle.next_at", { time: <time>{next}</time> })}</small>
    </div>
  );
}
