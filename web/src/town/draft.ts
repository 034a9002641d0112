import { DEFAULT_BOARD, EDITIONS, SPACES } from "../protocol/facts";
import type { Town } from "../protocol/messages";
import { type Board, currencyOf, spaceName } from "../text/board";
import { language } from "../text/language";
import type { List } from "./files/reading";
import { DEEDS, STREETS, tidy, townOf } from "./names";
import { regionalEdition } from "./region";

/** A town that is being edited. `spaces` has what was typed, and other deeds keep `base`'s names. */
export interface Draft extends Town {
  base: Board;
}

/** The edition that the host is on or last chose, or else that of their region or language. */
function ownEdition(from: Board, chosen: Board | null): string {
  if (typeof from === "string" && from !== DEFAULT_BOARD) return from;
  if (typeof chosen === "string" && Object.hasOwn(EDITIONS, chosen)) return chosen;
  const regional = regionalEdition(navigator.languages);
  return regional === DEFAULT_BOARD ? regionalEdition([language.value.locale]) : regional;
}

export function firstDraft(from: Board, chosen: Board | null): Draft {
  const edition = ownEdition(from, chosen);
  return draftOver(edition, typeof from === "string" ? edition : from);
}

/** `board`, as its changes to `base`. */
export function draftOver(base: Board, board: Board): Draft {
  const changed = DEEDS.filter((deed) => spaceName(deed, board) !== spaceName(deed, base));
  return {
    base,
    name: typeof board === "string" ? "" : board.name,
    currency: currencyOf(board),
    spaces: Object.fromEntries(changed.map((deed) => [deed, spaceName(deed, board)])),
  };
}

export function finished({ base, name, currency, spaces }: Draft): Town {
  const names = DEEDS.map((deed) => [deed, tidy(spaces[deed] ?? "") || spaceName(deed, base)]);
  return townOf({ name, currency, spaces: Object.fromEntries(names) });
}

/** A list's names, beside those of the town so far. */
export function withList(draft: Draft, list: List): Draft {
  return {
    base: finished(draft),
    name: list.name ?? (draft.name || list.title),
    currency: list.currency ?? draft.currency,
    spaces: list.stationsLast ? withStations(list.spaces, true) : list.spaces,
  };
}

const ofType = (type: string) => DEEDS.filter((deed) => SPACES[deed].type === type);
const STATIONS_LAST = [...STREETS, ...ofType("railroad"), ...ofType("utility")];

/** Reads 28 names again: as streets, stations and utilities if `last`, or else in board order. */
export function withStations(spaces: Town["spaces"], last: boolean): Town["spaces"] {
  const [from, to] = last ? [DEEDS, STATIONS_LAST] : [STATIONS_LAST, DEEDS];
  return Object.fromEntries(to.map((deed, at) => [deed, spaces[from[at]] ?? ""]));
}

/** Between deeds of one type the names in between move along. Otherwise the two change places. */
export function moved(spaces: Town["spaces"], from: number, to: number): Town["spaces"] {
  const deeds = SPACES[from].type === SPACES[to].type ? ofType(SPACES[from].type) : [from, to];
  const sources = deeds.filter((deed) => deed !== from);
  sources.splice(deeds.indexOf(to), 0, from);
  const names = deeds.map((deed, at) => [deed, spaces[sources[at]] ?? ""]);
  return { ...spaces, ...Object.fromEntries(names) };
}
