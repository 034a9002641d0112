import { DEFAULT_BOARD, EDITIONS, SPACES } from "../../protocol/facts";
import { isFigure, isNameHeader } from "./cellPatterns";
import { type Cell, filled, LONG_ROW } from "./table";

/** One place in a list: its name, which may be empty, and whatever stands beside it. */
export interface Entry extends Cell {
  beside: Cell[];
}

/** How far down a header or title can be. */
export const TOP_ROWS = 8;

const MARK = /^(?:[-*•–·◦]|#?\d{1,2} ?[-–.):]|#?\d{1,2}(?= ))(?: \[.\])? ?(?=\S)/;
const PRICE = /[-–—:= (]+((?:\p{Sc}|M) ?\d[\d.,]*|\d[\d.,]* ?\p{Sc}?)\)?$/u;
const QUOTED = /^['‘“„«] ?(.+?) ?['’”“»]$/;
const PRICES = new Set(SPACES.map(({ price }) => price).filter(Boolean));
const US_NAMES = new Set(Object.values(EDITIONS[DEFAULT_BOARD].deeds).map(([name]) => name));

const most = <T>(items: T[], test: (item: T) => unknown) =>
  items.filter(test).length > items.length * 0.6;

/** The column of names, or the row of them in a list that runs across. */
export function entriesOf(table: Cell[][]): Entry[] {
  const width = Math.max(0, ...table.map((row) => filled(row).length));
  const across = width >= LONG_ROW && width > table.length;
  const rows = across ? turned(table.filter((row) => filled(row).length > width / 2)) : table;
  if (rows.every((row) => filled(row).length === 1) && !isIndented(rows)) {
    return unmarked(rows.map((row) => ({ ...filled(row)[0], beside: [] })));
  }
  const at = nameColumn(rows);
  return mended(rows, at).map((row) => ({
    ...(row[at] ?? { ...row[0], text: "" }),
    beside: row.filter((cell, index) => index !== at && cell.text),
  }));
}

/** Whether some rows have only a number, and others only a name. */
function isIndented(rows: Cell[][]): boolean {
  const at = nameColumn(rows);
  return rows.some((row) => !row[at]?.text && isFigure(filled(row)[0].text));
}

function turned(rows: Cell[][]): Cell[][] {
  const length = Math.max(...rows.map((row) => row.length));
  return Array.from({ length }, (_, at) =>
    rows.map((row) => row[at] ?? { text: "", line: row[0].line, column: at + 1 }),
  ).filter((row) => filled(row).length);
}

/** A column of different words: not the US names, under a header if it has one, and leftmost. */
function nameColumn(rows: Cell[][]): number {
  const header = rows.slice(0, TOP_ROWS).find((row) => row.some(({ text }) => isNameHeader(text)));
  const width = Math.max(...rows.map((row) => row.length));
  const scores = Array.from({ length: width }, (_, at) => {
    const texts = [...new Set(rows.map((row) => row[at]?.text ?? ""))].filter(Boolean);
    const words = texts.filter((text) => !isFigure(text));
    const headed = isNameHeader(header?.[at]?.text ?? "");
    if ((headed ? texts : words).length <= rows.length / 2) return words.length / rows.length;
    const own = !most(words, (text) => US_NAMES.has(text));
    return 2 + (own ? 4 : 0) + (headed ? 2 : 0) + (words.length > rows.length / 2 ? 1 : 0);
  });
  return scores.indexOf(Math.max(...scores));
}

/** Joins a name such as "The Angel, Islington" again, where nobody put it in quotes. */
function mended(rows: Cell[][], at: number): Cell[][] {
  const usual = rows.map((row) => row.length).sort((a, b) => a - b)[rows.length >> 1];
  return rows.map((row) => {
    const parts = row.slice(at, at + 1 + row.length - usual);
    if (parts.length < 2 || parts.some(({ text }) => !text || isFigure(text))) return row;
    if (isNameHeader(parts[0].text) || !parts[1].afterComma) return row;
    const text = parts.map((part) => part.text).join(", ");
    return [...row.slice(0, at), { ...row[at], text }, ...row.slice(at + parts.length)];
  });
}

/** In notes, numbers, bullets, prices and quotes share the line. They go if most lines have them. */
function unmarked(entries: Entry[]): Entry[] {
  const cut = (from: Entry[], pattern: RegExp, column: number) =>
    from.map((entry) => {
      const [found] = pattern.exec(entry.text) ?? [];
      if (!found) return entry;
      const beside = [...entry.beside, { ...entry, column, text: found.match(/\d+/)?.[0] ?? "0" }];
      return { ...entry, text: entry.text.replace(pattern, ""), beside };
    });
  let list = entries;
  if (isMarked(list)) list = cut(list, MARK, -1);
  if (most(list, ({ text }) => isPrice(PRICE.exec(text)?.[1]))) list = cut(list, PRICE, -2);
  if (!most(list, ({ text }) => QUOTED.test(text))) return list;
  return list.map((entry) => ({ ...entry, text: entry.text.replace(QUOTED, "$1") }));
}

/** Numbers must rise, since "10 Downing Street" is a name. */
function isMarked(entries: Entry[]): boolean {
  const marks = entries.map(({ text }) => MARK.exec(text)?.[0]);
  const number = (mark?: string) => Number(mark?.match(/\d+/)?.[0]);
  const fits = (mark: string | undefined, at: number) =>
    mark && (!/\d ?$/.test(mark) || number(mark) > number(marks[at - 1]));
  return marks.filter(fits).length > entries.length * 0.8;
}

/** A bare number must be a deed's price, since "Pier 39" is a name. */
function isPrice(text = ""): boolean {
  return /\p{Sc}/u.test(text) || PRICES.has(Number(text.replace("M", "")));
}
