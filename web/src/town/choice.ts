import { computed } from "@preact/signals";
import { keep, kept } from "../api/savedHostChoices";
import { DEFAULT_BOARD, EDITIONS } from "../protocol/facts";
import type { Town } from "../protocol/messages";
import type { Board } from "../text/board";

function storedBoard(): Board {
  const stored = kept<Board>("board");
  const known = typeof stored === "string" ? Object.hasOwn(EDITIONS, stored) : stored?.spaces;
  return stored && known ? stored : DEFAULT_BOARD;
}

/** The board for the rooms that this browser opens. */
export const chosenBoard = computed(storedBoard);
/** The last town that was used, which stays on offer after a change to an edition. */
export const ownTown = computed(() => kept<Town>("town"));

export function rememberBoard(board: Board): void {
  keep(typeof board === "string" ? { board } : { board, town: board });
}
