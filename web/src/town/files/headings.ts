import { isolated, t } from "../../text/t";
import { isFigure, isNameHeader, isTitle, isTotal } from "./cellPatterns";
import { type Entry, TOP_ROWS } from "./columns";

export interface Parted {
  /** The title and header. */
  above: Entry[];
  names: Entry[];
  /** A guess that the host should check. */
  doubt?: string;
}

const hasFigure = ({ beside }: Entry) => beside.some(({ text }) => isFigure(text));

/** A sum of prices is in the thousands, which tells it from a deed that is called "Total". */
function isSum(entry: Entry): boolean {
  const texts = [entry, ...entry.beside].map(({ text }) => text);
  return texts.some(isTotal) && texts.some((text) => /\d\D?\d{3}/.test(text));
}

/** Parts the names from the title, header and total. `fits` says whether a count is a board's. */
export function parted(entries: Entry[], fits: (count: number) => boolean): Parted {
  const top = headingCount(entries);
  const above = entries.slice(0, top);
  const body = entries.slice(top).filter((entry) => !isSum(entry));

  // An empty name beside a number keeps its place, where that makes a board.
  const named = body.filter(({ text }) => text);
  const readings = [body, named, named.filter(({ text }) => !text.endsWith(":"))];
  if (body.filter(hasFigure).length > body.length / 2) readings.push(body.filter(hasFigure));
  const names = readings.find(({ length }) => fits(length));
  if (names) return { above, names, doubt: top ? undefined : standsApart(names) };

  // What looked like a title may be a first name that lacks its price.
  const last = above.at(-1);
  if (last?.text && !isNameHeader(last.text) && !isTitle(last.text) && fits(named.length + 1)) {
    return { above: above.slice(0, -1), names: [last, ...named], doubt: guessedName(last) };
  }

  const gap = named.slice(0, 4).findIndex((entry, at) => at && entry.line > named[at - 1].line + 1);
  if (!top && gap > 0 && fits(named.length - gap) && gapCount(named) === 1) {
    return { above: named.slice(0, gap), names: named.slice(gap) };
  }
  if (top || !fits(named.length - 1) || repeatIn(named)) return { above, names: named };
  const [{ line, text }, ...rest] = named;
  const doubt = t("town.guessed_title", { count: named.length, line, text: isolated(text) });
  return { above: [named[0]], names: rest, doubt };
}

/** How many rows at the top are surely not names. */
function headingCount(entries: Entry[]): number {
  const top = entries.slice(0, TOP_ROWS);
  const header = top.findIndex(({ text }) => isNameHeader(text));
  if (header >= 0) return header + 1;
  const rest = entries.slice(TOP_ROWS, -2);
  if (rest.length && rest.every(hasFigure) && top.some(hasFigure)) return top.findIndex(hasFigure);
  // A list of all 40 spaces has prices beside only some of them.
  const mostHaveWords = rest.filter(({ beside }) => beside.length).length > rest.length * 0.9;
  const isHeading = ({ text, beside }: Entry) =>
    !text || isTitle(text) || (mostHaveWords && !beside.length);
  return Math.max(
    0,
    top.findIndex((entry) => hasFigure(entry) || !isHeading(entry)),
  );
}

function gapCount(names: Entry[]): number {
  return names.filter((entry, at) => at && entry.line > names[at - 1].line + 1).length;
}

/** A title over a list that is one name short has the right count, too. */
function standsApart(names: Entry[]): string | undefined {
  const [first, second] = names;
  return second.line > first.line + 1 && gapCount(names) === 1 ? guessedName(first) : undefined;
}

function guessedName({ line, text }: Entry): string {
  return t("town.guessed_name", { line, text: isolated(text) });
}

/** The first name that is given twice, and where it was first. All 40 spaces have repeats. */
export function repeatIn(names: Entry[]): [again: Entry, first: Entry] | undefined {
  const firstOf = ({ text }: Entry) => names.find((entry) => entry.text === text) as Entry;
  const repeats = names.filter((entry) => firstOf(entry) !== entry);
  return repeats.length === 1 ? [repeats[0], firstOf(repeats[0])] : undefined;
}
