import { readStored, store } from "../lib/prefs";

const KEPT_ROOMS = 40;

/** Codes with their steps, the latest first. In memory too, for a browser that stores nothing. */
type Steps = [string, number][];
let remembered: Steps = [];

const steps = () => readStored<Steps>("steps") ?? remembered;

/** The last step that this browser saw in a room. A server with an earlier one has lost moves. */
export function lastStep(code: string): number | undefined {
  return steps().find(([known]) => known === code)?.[1];
}

/** With no step, the room is forgotten. */
export function noteStep(code: string, step?: number): void {
  if (step === lastStep(code)) return;
  const others = steps().filter(([known]) => known !== code);
  remembered = step === undefined ? others : [[code, step], ...others.slice(0, KEPT_ROOMS - 1)];
  store("steps", remembered);
}
