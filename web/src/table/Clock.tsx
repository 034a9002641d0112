import { useCountdown } from "../lib/time";
import { CLAIM_MS, HOLD_MS } from "../protocol/facts";
import { t } from "../text/t";
import { type AtTable, useTable } from "./ui_state";

const LOW_MS = 10_000;

/** Who is keeping the open roll waiting. */
export function holders({ source, view }: AtTable): number[] {
  return view.waiting?.for === "roll" ? (source.game.value?.holding ?? []) : [];
}

/** Whether the next roll is waiting for this device to ask for its rent. */
export function isAsking({ source }: AtTable): boolean {
  const owed = source.device.seated.value.some(({ options }) =>
    options?.some((o) => o.do === "claim"),
  );
  return owed && (source.game.value?.roll_in_ms ?? 0) > 0;
}

/** A seat's clock, if it is running; or with no seat, how long the next roll still waits. */
export function Clock({ seat }: { seat?: number }) {
  const table = useTable();
  const { source, info } = table;
  const game = source.game.value;
  const wait = {
    left_ms: game?.roll_in_ms ?? 0,
    length_ms: holders(table).length ? HOLD_MS : CLAIM_MS,
  };
  const clock = seat === undefined ? wait : game?.clocks?.find((one) => one.seat === seat);
  const running = useCountdown((game?.heard ?? 0) + (clock?.left_ms ?? 0), !info.paused);
  if (!clock || source.playback.beat.value) return null;
  const left = Math.min(info.paused ? clock.left_ms : running, clock.length_ms);
  const seconds = Math.ceil(left / 1000);
  return (
    <span
      class={`clock ${left <= Math.min(LOW_MS, clock.length_ms / 3) ? "low" : ""}`}
      style={{ "--left": left / clock.length_ms }}
      role="timer"
      aria-label={t("table.seconds_left", { count: seconds })}
    >
      {seconds}
    </span>
  );
}
