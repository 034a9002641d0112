import { linkTo } from "../api/http";
import type { EventSettings, EventView } from "../protocol/messages";
import { roundName } from "../room/RoundClock";
import { language } from "../text/language";
import { t } from "../text/t";

/** Ties share their points, so these may be thirds. */
export function pointsText(points: number): string {
  return points.toLocaleString(language.value.locale, { maximumFractionDigits: 2 });
}

/** Whoever has deleted their data has no name. */
export function nameOf({ name }: { name: string }): string {
  return name || t("me.someone");
}

/** A page's address as one would type it. */
export function addressOf(page: string): string {
  return linkTo(page).replace(/^https?:\/\//, "");
}

export function formatText({ rounds, minutes, final }: EventSettings): string {
  return t("tournament.format", { rounds, minutes, final });
}

/** The round that the organiser would start next. */
export function comingRound({ rounds, settings }: EventView) {
  return { number: rounds.length + 1, final: rounds.length >= settings.rounds };
}

/** Where the event has got to, in a few words. */
export function stageText({ phase, rounds, settings }: EventView): string {
  const last = rounds.at(-1);
  if (phase === "over") return t("tournament.finished");
  if (!last) return formatText(settings);
  if (last.final) return roundName(last.number, true);
  const count = { round: last.number, rounds: Math.max(settings.rounds, last.number) };
  return t(phase === "playing" ? "tournament.round_of" : "tournament.after_round", count);
}

/** With the final. */
export function roundsToCome({ rounds, settings }: EventView): number {
  return settings.rounds + Math.sign(settings.final) - rounds.length;
}
