import { SETS, SPACES } from "../../protocol/facts";
import { DEEDS, faultOf, STREETS, tidy } from "../names";
import { FIGURE, HEADER, STATION, setIn } from "./cellPatterns";
import { factsIn } from "./facts";
import { type Cell, columnsOf, filled, type Grid } from "./grid";

/** Which cells are the names: the editor's guess at first, and then the host's choice. */
export interface Reading {
  source: Grid;
  /** Whether `rows` has the marks in columns of their own. */
  parted: boolean;
  rows: Cell[][];
  /** In the list's order. An empty one keeps the name that its deed has. */
  picked: Cell[];
}

/** The spaces that a list names, in its order. Its length says which of these it is. */
export const ORDERS = [STREETS, DEEDS, SPACES.map(({ index }) => index)];

/** The rest of a cell's row, or of its column in a list that runs across. */
export function beside(rows: Cell[][], list: Cell[], cell: Cell): Cell[] {
  const across = list.length > 1 && list[0].line === list.at(-1)?.line;
  const cells = across
    ? rows.map((row) => row[cell.column])
    : rows.find(([first]) => first.line === cell.line);
  return cells?.filter((other) => other !== cell) ?? [];
}

export const isNumbered = (rows: Cell[][], list: Cell[], cell: Cell) =>
  beside(rows, list, cell).some(({ text }) => FIGURE.test(text));

/**
 * The space of each picked cell, or null if they make no board. `fixed` says that numbers or colours
 * gave the spaces, and `moved` that these are not in the list's order.
 */
export function placesOf(rows: Cell[][], picked: Cell[]) {
  const order = ORDERS.find(({ length }) => length === picked.length);
  const numbers = picked.map((cell) =>
    beside(rows, picked, cell).map(({ text }) => Number(/^#?(\d\d?) ?[-–.):]?$/.exec(text)?.[1])),
  );
  for (const column of numbers[0]?.keys() ?? []) {
    const given = numbers.map((row) => row[column]);
    if (new Set(given).size < given.length) continue;
    // People number either the board's spaces or the list's lines, from 0 or from 1.
    for (const numbering of [ORDERS[2], order ?? []]) {
      for (const first of [0, 1]) {
        const spaces = given.map((number) => numbering[number - first]);
        const known = numbering === order ? order : DEEDS;
        if (spaces.length < 2 || !spaces.every((space) => known.includes(space))) continue;
        return { spaces, moved: `${spaces}` !== `${order}`, fixed: numbering === ORDERS[2] };
      }
    }
  }
  if (!order) return null;
  const spaces = bySet(rows, picked);
  return { spaces: spaces ?? order, moved: `${spaces ?? order}` !== `${order}`, fixed: !!spaces };
}

/** Where the names go if each has its colour beside it or over it, and the sets come out even. */
function bySet(rows: Cell[][], picked: Cell[]): number[] | null {
  const free = structuredClone(SETS);
  const spaces = picked.map((cell) => {
    const over = rows.map((row) => row[cell.column]).filter(({ line }) => line < cell.line);
    const label = [...over, ...beside(rows, picked, cell)].findLast(({ text }) => setIn(text));
    return free[setIn(label?.text ?? "") ?? ""]?.shift() ?? 0;
  });
  return spaces.includes(0) ? null : spaces;
}

/** What a reading gives. `stationsLast` is a guess, or null where the question does not arise. */
export function listOf({ rows, picked }: Reading) {
  const places = placesOf(rows, picked);
  if (!places) return null;
  const names = picked
    .map((cell, at) => [places.spaces[at], tidy(cell.text)] as const)
    .filter(([space, name]) => name && DEEDS.includes(space));
  const isStation = (cell: Cell) =>
    [cell, ...beside(rows, picked, cell)].some(
      ({ text }) => STATION.test(text) || /^\D*200\b/.test(text),
    );
  const asks = picked.length === DEEDS.length && !places.fixed;
  const { name, currency } = factsIn(rows);
  return {
    name,
    title: titleOver(rows, picked[0]),
    currency,
    spaces: Object.fromEntries(names) as Record<number, string>,
    stationsLast: asks ? picked.slice(STREETS.length).filter(isStation).length > 2 : null,
  };
}

export type List = NonNullable<ReturnType<typeof listOf>>;

function titleOver([top]: Cell[][], first: Cell): string {
  const [{ text, line }, other] = filled(top);
  const title = tidy(text).replace(/^#+ | ?:$/g, "");
  const isTitle = line < first.line && !other && !HEADER.test(title) && !setIn(title);
  return isTitle && !faultOf(title) ? title : "";
}

/** The cells in reading order, or down one column after another. */
export function inOrder(rows: Cell[][], cells: Cell[], down: boolean): Cell[] {
  const wanted = new Set(cells);
  return (down ? columnsOf(rows) : rows).flat().filter((cell) => wanted.has(cell));
}

export const runsDown = (picked: Cell[]) =>
  picked.some((cell, at) => cell.line < picked[at - 1]?.line);
