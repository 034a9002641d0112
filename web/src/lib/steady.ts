import { useRef } from "preact/hooks";
import { lastInputAt } from "./doubleTaps";
import { usePassed, useSettled } from "./time";

/** Nobody decides on a button and reaches it in less than this. */
const AIM_MS = 250;
/** A tap that was on its way has landed by then. */
const SETTLE_MS = 500;

/**
 * Whether a group of buttons may be pressed. It may not just after it has replaced one that a finger
 * could be heading for. `buttons` tells one group from another, and is empty if none can be pressed.
 * A new `mustRead` waits even where nothing was before, for a tap on what the player expected.
 */
export function useSteady(buttons: string, mustRead?: unknown): boolean {
  const now = performance.now();
  const shown = useRef({ buttons, since: now, aimedAt: "", until: 0 }).current;
  if (buttons !== shown.buttons) {
    // What follows a press at once is the player's own doing. `ignoreDoubleTaps` looks after that.
    if (shown.buttons && now - Math.max(shown.since, lastInputAt()) > AIM_MS) {
      Object.assign(shown, { aimedAt: shown.buttons, until: now + SETTLE_MS });
    }
    Object.assign(shown, { buttons, since: now });
  }
  const landed = usePassed(buttons === shown.aimedAt ? 0 : shown.until);
  return useSettled(mustRead, mustRead ? SETTLE_MS : 0) && landed;
}
