import { useCountdown } from "../app/time";
import { useTable } from "./desk";

const LOW_MS = 10_000;

/** A seat's clock, if it is running. */
export function Clock({ seat }: { seat: number }) {
  const { room, info } = useTable();
  const game = room.game.value;
  const clock = room.playback.beat.value ? null : game?.clocks.find((one) => one.seat === seat);
  const running = useCountdown((game?.heard ?? 0) + (clock?.left_ms ?? 0), !info.paused);
  if (!clock) return null;
  const left = Math.min(info.paused ? clock.left_ms : running, clock.length_ms);
  const seconds = Math.ceil(left / 1000);
  return (
    <span
      class={`clock ${left <= LOW_MS ? "low" : ""}`}
      style={{ "--left": left / clock.length_ms }}
      role="timer"
      aria-label={`${seconds} seconds left`}
    >
      {seconds}
    </span>
  );
}
