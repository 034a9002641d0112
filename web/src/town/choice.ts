import { signal } from "@preact/signals";
import { readStored, store } from "../lib/prefs";
import { DEFAULT_BOARD, EDITIONS } from "../protocol/facts";
import type { Town } from "../protocol/messages";
import type { Board } from "../text/board";

function storedBoard(): Board {
  const stored = readStored<Board>("board");
  const known = typeof stored === "string" ? Object.hasOwn(EDITIONS, stored) : stored?.spaces;
  return stored && known ? stored : DEFAULT_BOARD;
}

/** The board for the rooms that this browser opens. */
export const chosenBoard = signal(storedBoard());
/** The last town that was used, which stays on offer after a change to an edition. */
export const ownTown = signal(readStored<Town>("town"));

export function rememberBoard(board: Board): void {
  chosenBoard.value = board;
  store("board", board);
  if (typeof board === "string") return;
  ownTown.value = board;
  store("town", board);
}
