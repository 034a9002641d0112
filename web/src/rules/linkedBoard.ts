import { EDITIONS } from "../protocol/facts";
import type { Board } from "../text/board";

/** The board in a link's hash, or null if it has none that can be used. */
export function linkedBoard(hash: string): Board | null {
  try {
    const given = JSON.parse(decodeURIComponent(hash.slice(1)));
    if (typeof given === "string") return Object.hasOwn(EDITIONS, given) ? given : null;
    const names = Object.values(given.spaces).every((name) => typeof name === "string");
    return names && /^[A-Z]{3}$/.test(given.currency) ? given : null;
  } catch {
    return null;
  }
}
