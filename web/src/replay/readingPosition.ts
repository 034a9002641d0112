import { readStored, store } from "../lib/prefs";
import { path, rewrite } from "../lib/router";

/** Where the reader is in a replay. A step past the end is the end. */
export interface Place {
  step: number;
  tab?: string;
}

// Not in the address: sheets have history entries of their own, so Back would find an older one.
const keyOf = (code: string) => `replay:${code}`;

/** Where this tab of the browser last was, after a reload or Back. */
export function keptPlace(code: string): Place | null {
  return readStored(keyOf(code), "sessionStorage");
}

export function keepPlace(code: string, place: Place): void {
  store(keyOf(code), place, "sessionStorage");
}

/** The step after a link's `#`. It is taken off the address, or each reload would go back to it. */
export function takeLinkedStep(): number | null {
  const linked = /^#(\d+)/.exec(location.hash);
  if (!linked) return null;
  rewrite(path.value);
  return Number(linked[1]);
}
