import { DEFAULT_BOARD, LONGEST_SPACE_NAME, SPACES } from "../protocol/facts";
import type { Town } from "../protocol/messages";
import { type Board, currencyOf, spaceName } from "../text/board";
import { t } from "../text/t";

export const DEEDS = SPACES.filter(({ price }) => price).map(({ index }) => index);
export const STREETS = DEEDS.filter((deed) => SPACES[deed].group);

/** A name as the server keeps it. */
export function tidy(name: string): string {
  return name
    .replace(/[\u200b\ufeff]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .normalize();
}

/** Why the server would refuse this name, if it would. */
export function faultOf(name: string): string | null {
  const tidied = tidy(name);
  const { length } = [...tidied];
  if (length > LONGEST_SPACE_NAME) return t("town.too_long", { length, most: LONGEST_SPACE_NAME });
  return /[\p{Cc}\p{Cs}\ufffe\uffff]/u.test(tidied) ? t("town.not_text") : null;
}

/** Any board as a town. US names are left out, so that their tiles keep the short ones. */
export function townOf(board: Board): Town {
  const spaces = DEEDS.map((deed) => [deed, tidy(spaceName(deed, board))] as const).filter(
    ([deed, name]) => name && name !== spaceName(deed, DEFAULT_BOARD),
  );
  return {
    name: typeof board === "string" ? "" : tidy(board.name),
    currency: currencyOf(board),
    spaces: Object.fromEntries(spaces),
  };
}
