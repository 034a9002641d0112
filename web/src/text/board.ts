import { signal } from "@preact/signals";
import { DEFAULT_BOARD, EDITIONS, SPACE_KEYS } from "../protocol/facts";
import type { Town } from "../protocol/messages";
import { type PlainKey, t } from "./t";

/** An edition's id, or a host's own town. */
export type Board = string | Town;

/** The board whose names and currency are on show. */
export const board = signal<Board>(DEFAULT_BOARD);

/** German writes a street as one long word, which a tile should break before its ending. */
const GERMAN_ENDING = /(\p{L}{3})(stra(?:ß|ss)e|allee|platz|bahnhof|damm|gasse|feld)/u;

/** Too wide for a phone's tile, so it needs a place to break. */
const LONG_WORD = /[\p{L}'’]{7,}/gu;
/** Before the consonant that begins a syllable, and not near either end of the word. */
const SYLLABLE = /(?<=\p{L}{3})(?<![cpst](?=h))(?=(?:[cpst]h|[b-df-hj-np-tv-z])[aeiouyà-ü].)/gu;

export function breakableAtEnding(name: string): string {
  return name.replace(GERMAN_ENDING, "$1\u00ad$2");
}

function breakable(word: string): string {
  return GERMAN_ENDING.test(word) ? breakableAtEnding(word) : word.replace(SYLLABLE, "\u00ad");
}

function deedNames(on: Board, deed: number): [full: string, short: string] {
  if (typeof on === "string") return (EDITIONS[on] ?? EDITIONS[DEFAULT_BOARD]).deeds[deed];
  const own = on.spaces[deed];
  if (!own) return EDITIONS[DEFAULT_BOARD].deeds[deed];
  // A town that starts from an edition keeps the short forms of the names that it leaves.
  const printed = Object.values(EDITIONS).find(({ deeds }) => deeds[deed][0] === own);
  return printed?.deeds[deed] ?? [own, own.replace(LONG_WORD, breakable)];
}

export function spaceName(index: number, on: Board = board.value): string {
  return index in SPACE_KEYS ? t(SPACE_KEYS[index]) : deedNames(on, index)[0];
}

/** For a tile, where a soft hyphen may break it. */
export function tileName(index: number, on: Board = board.value): string {
  if (!(index in SPACE_KEYS)) return deedNames(on, index)[1];
  return t(`tile_name.${SPACE_KEYS[index].split(".")[1]}` as PlainKey);
}

export function shortName(index: number, on: Board = board.value): string {
  return tileName(index, on).replaceAll("\u00ad", "");
}

export function currencyOf(on: Board): string {
  return (typeof on === "string" ? (EDITIONS[on] ?? EDITIONS[DEFAULT_BOARD]) : on).currency;
}

export function boardName(of: Board): string {
  return typeof of === "string" ? EDITIONS[of].name : of.name || t("picker.unnamed");
}
