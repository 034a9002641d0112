import { Countdown } from "../room/RoundClock";
import { useEvent } from "./Following";

export function EventClock() {
  const { clock, heard } = useEvent().pulse;
  return clock && <Countdown left={clock.left_ms} heard={heard} paused={clock.paused} />;
}
