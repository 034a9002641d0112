import type { GameSource } from "../game/source";
import { t } from "../text/t";
import { confirm } from "../ui/Confirm";

/** The median and 95th percentile of the turns that are left, by players still in. See docs/results.md. */
const TURNS_LEFT: Record<number, [usual: number, most: number]> = {
  2: [24, 48],
  3: [40, 57],
  4: [48, 62],
  5: [52, 64],
  6: [56, 69],
  7: [59, 69],
  8: [62, 72],
};

/** What finishing soon would mean for this game. */
function finishingText(source: GameSource): string {
  const players = source.playback.view.value?.players.filter(({ out }) => !out).length ?? 2;
  const [usual, most] = TURNS_LEFT[Math.max(2, players)];
  return t("finish.text", { players, usual, most });
}

/** Explains it, and then sends this player's proposal or agreement. */
export function askToFinish(
  source: GameSource,
  by: number,
  answer: "propose" | "agree",
  then?: () => void,
): void {
  confirm(() => ({
    title: t("finish.title"),
    text: finishingText(source),
    verb: t(answer === "agree" ? "finish.agree" : "finish.propose"),
    tone: "main",
    onYes: () => source.send({ type: "finish_soon", answer, by }).then(then),
  }));
}
