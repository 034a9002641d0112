import { EDITIONS } from "../../protocol/facts";
import { t } from "../../text/t";
import { faultOf } from "../names";
import { FIGURE, HEADER, NEW_HEADER, OLD_HEADER, setIn, TITLE, TOTAL } from "./cellPatterns";
import { factsIn } from "./facts";
import { type Cell, columnsOf, filled, type Grid, isShort, most } from "./grid";
import { apart } from "./marks";
import { beside, inOrder, isNumbered, ORDERS, placesOf, type Reading } from "./reading";
import { Unreadable } from "./unreadable";

/** How far down a title or header can be. */
const TOP_ROWS = 8;
const PRINTED = new Set(
  Object.values(EDITIONS).flatMap(({ deeds }) => Object.values(deeds).map(([name]) => name)),
);

/** The best guess at which cells are the names. `parted` limits it to one answer about marks. */
export function likeliest(grids: Grid[], parted?: boolean): Reading {
  const readings = grids.flatMap((source) =>
    [source, apart(source)].flatMap((grid, at) => {
      if (!grid || (parted !== undefined && parted !== !!at)) return [];
      const { rows } = grid;
      return candidates(rows).map((picked) => ({ source, parted: !!at, rows, picked }));
    }),
  );
  const scores = readings.map(score);
  const best = readings[scores.indexOf(Math.max(...scores))];
  if (!best) throw new Unreadable(t("town.no_names"));
  return best;
}

function candidates(all: Cell[][]): Cell[][] {
  const { rows } = factsIn(all);
  const lists = [...columnsOf(rows), ...(isShort(rows) ? rows.map(filled) : [])].flatMap((line) => {
    const cells = withoutHeadings(rows, line);
    const names = filled(cells);
    // An empty cell may hold a place. A title may be the first cell, or any that has no figure.
    const fewer = [
      cells[0] === line[0] ? names.slice(1) : [],
      names.filter((cell) => isNumbered(rows, line, cell)),
    ];
    return [names, cells, ...fewer.filter((each) => placesOf([], each))];
  });
  const blocks = isShort(rows) ? [rows, rows.slice(1), rows.map((row) => row.slice(1))] : [];
  const words = blocks.map((block) => {
    const cells = filled(block.flat()).filter(
      ({ text }) => !FIGURE.test(text) && !HEADER.test(text) && !setIn(text),
    );
    const [first, second] = columnsOf(rows)
      .map((column) => column.filter((cell) => cells.includes(cell)).length)
      .filter(Boolean);
    // A column for each colour starts with the two brown streets.
    return inOrder(rows, cells, first === 2 && second === 3);
  });
  return [...lists, ...words].filter((cells) => filled(cells).length);
}

/** A row or column, less what is surely a title, a header, a heading or a total. */
export function withoutHeadings(rows: Cell[][], line: Cell[]): Cell[] {
  const numbered = (cell: Cell) => isNumbered(rows, line, cell);
  const top = line.slice(0, TOP_ROWS);
  const header = top.findIndex((cell) => HEADER.test(cell.text) && !numbered(cell));
  const first = top.findIndex((cell) => numbered(cell) || (cell.text && !TITLE.test(cell.text)));
  const body = line.slice(header >= 0 ? header + 1 : Math.max(first, 0));
  const bySet = body.filter(({ text }) => setIn(text)).length > 3;
  return body.filter((cell) => {
    const texts = [cell, ...beside(rows, line, cell)].map(({ text }) => text);
    // A sum of prices is in the thousands, which tells it from a deed that is called "Total".
    if (texts.some((text) => TOTAL.test(text)) && /\d\D?\d{3}/.test(texts.join("  "))) return false;
    return numbered(cell) || !(/^#+ |:$/.test(cell.text) || (bySet && setIn(cell.text)));
  });
}

/** Cells that look like names count for more than the right number of them: a list may be short. */
function score({ source, rows, picked, parted }: Reading): number {
  const texts = filled(picked).map(({ text }) => text);
  const worth = (text: string) =>
    FIGURE.test(text) || setIn(text) ? 0 : PRINTED.has(text) || faultOf(text) ? 0.5 : 1;
  const places = placesOf(rows, picked);
  const wanted = Math.max(texts.length, places?.fixed ? 0 : ORDERS[0].length);
  const likeness = [...new Set(texts)].reduce((sum, text) => sum + worth(text), 0) / wanted;
  const above = rows
    .map((row) => row[picked[0].column])
    .filter(({ line }) => line < picked[0].line);
  const header = above.findLast(({ text }) => HEADER.test(text))?.text ?? "";
  const undivided = [...'\t;,|"'].filter((mark) => most(texts, (text) => text.includes(mark)));
  // A comma in a few names does not make a list a CSV file.
  const cut = source.name === "commas" && most(source.rows, (row) => filled(row).length === 1);
  const off = Math.min(...ORDERS.map(({ length }) => Math.abs(length - picked.length)));
  return (
    10 * likeness +
    (places ? 3 : -off / 100) +
    (header && !OLD_HEADER.test(header) ? 2 : 0) +
    (NEW_HEADER.test(header) ? 2 : 0) +
    (parted ? 0.25 : 0) -
    (header && most(texts, (text) => PRINTED.has(text)) ? 2 : 0) -
    (picked[0].unlikely ? 4 : 0) -
    (cut ? 1 : 0) -
    4 * undivided.length
  );
}
