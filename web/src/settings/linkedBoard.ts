import { EDITIONS } from "../protocol/facts";
import type { Board } from "../text/board";

/** The board in a link's hash, or null if it has none that can be used. */
export function linkedBoard(hash: string): Board | null {
  try {
    return usableBoard(JSON.parse(decodeURIComponent(hash.slice(1))));
  } catch {
    return null;
  }
}

/** Anyone can write a link, so its board is checked before it is drawn. */
export function usableBoard(given: Board): Board | null {
  if (typeof given === "string") return Object.hasOwn(EDITIONS, given) ? given : null;
  const texts = [given.name ?? "", given.currency, ...Object.values(given.spaces)];
  const named = texts.every((text) => typeof text === "string");
  return named && /^[A-Z]{3}$/.test(given.currency) ? given : null;
}
