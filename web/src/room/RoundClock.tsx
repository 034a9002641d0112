import { useRoom } from "../game/socket";
import { useCountdown } from "../lib/time";
import type { RoomView } from "../protocol/messages";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";

/** Such as "7:05" or "112:00". */
export function minutesAndSeconds(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function roundName(round: number, final: boolean): string {
  return final ? t("tournament.final") : t("tournament.round", { round });
}

export function tableName(place: { round: number; table: number; final: boolean }): string {
  return place.final ? t("tournament.final") : t("tournament.round_table", place);
}

/** How a game ends once time is called. */
export function callText({ settings }: RoomView): string {
  return t(settings.pace === "days" ? "days.call_text" : "tournament.call_text");
}

interface Props {
  /** What was left when the answer was `heard`, by `performance.now()`. */
  left: number;
  heard: number;
  paused: boolean;
  /** The bell has rung, and `left` is the most that the last turns may take. */
  rung?: boolean;
}

/** The time to the bell, and after it the word that these are the last turns. */
export function Countdown({ left, heard, paused, rung }: Props) {
  const running = useCountdown(heard + left, !paused);
  const ms = paused ? left : running;
  const last = rung || ms === 0;
  return (
    <span class={`round-clock ${last ? "rung" : ""}`} role="timer">
      <Icon name={paused ? "pause" : "timer"} label={paused ? t("tournament.paused") : undefined} />{" "}
      {last && <span>{t("tournament.last_turns")}</span>} {ms > 0 && minutesAndSeconds(ms)}
    </span>
  );
}

/** A table's own view of that time. It is nothing in a game that has no set end. */
export function RoundClock() {
  const { room, info } = useRoom();
  const { last_round_ms: last = null, bell_in_ms: bell = null, heard = 0 } = room.game.value ?? {};
  // Over days the last turns have no clock.
  const left = last ?? (info.called ? 0 : bell);
  if (left === null || info.phase !== "live") return null;
  return <Countdown left={left} heard={heard} paused={info.paused} rung={Boolean(info.called)} />;
}
