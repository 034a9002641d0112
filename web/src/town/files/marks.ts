import { SPACES } from "../../protocol/facts";
import { type Cell, columnsOf, filled, type Grid, gridOf, isShort, most } from "./grid";

/** A bare number must be a deed's price, since "Pier 39" is a name. */
const PRICES = SPACES.flatMap(({ price }) => price || []).join("|");
const ARROW = /^(.*?)(?:\s*(?:-+>|=+>|[→⇒➔➡]|\s=)\s*(.*))?$/s;
/** Each matches any text, and has a group for each of the two cells that it may be parted into. */
const MARKS = [
  /^(?:([-*•–·◦▪☐☑☒✓✔□](?: \[.\])?|\[.\])\s*)?(.*)$/s,
  /^(?:(#?\d\d?(?: ?[-–.):]|(?=\s)))\s*)?(.*)$/s,
  ARROW,
  /^(?:([^:]+):\s+)?(.*)$/s,
  /^(.*?)(?:\s[([]([^()]+)[)\]])?$/s,
  /^(.*?)(?:\s[-–—]\s(.*))?$/s,
  new RegExp(`^(.*?)(?:\\s+((?:\\p{Sc}|M) ?\\d[\\d.,]*|\\d[\\d.,]* ?\\p{Sc}|${PRICES}))?$`, "su"),
  /^(['‘“„«])? ?(.*?) ?['’”“»]?$/s,
];
const AND = /(?:^| )(?:and|und|et|y) /;

/**
 * In notes, bullets, numbers, old names, colours, prices and quotes share a line with the name. This gives
 * each that most of a column has a column of its own. Null if there is none.
 */
export function apart({ name, rows }: Grid): Grid | null {
  let columns = columnsOf(rows);
  for (const mark of MARKS) columns = columns.flatMap((column) => parted(column, mark));
  const parts = columnsOf(columns);
  const grid = gridOf(name, isShort(rows) ? parts.map(withoutAnd) : parts);
  const texts = (of: Cell[][]) => of.flatMap(filled).map(({ text }) => text);
  return texts(grid.rows).join("\n") === texts(rows).join("\n") ? null : grid;
}

function parted(column: Cell[], mark: RegExp): Cell[][] {
  const parts = ({ text }: Cell) => mark.exec(text)?.slice(1) ?? [];
  const marked = (cell: Cell) => parts(cell).every(Boolean);
  if (column.filter(marked).length < 2 || !most(filled(column), marked)) return [column];
  return [0, 1].map((side) =>
    column.map((cell) => ({
      ...cell,
      text: parts(cell)[side] ?? "",
      unlikely: cell.unlikely || (mark === ARROW && !side),
    })),
  );
}

/** A sentence ends with "Rope Walk and Castle Green." */
function withoutAnd(row: Cell[]): Cell[] {
  const last = filled(row).at(-1);
  if (!last || filled(row).length < 2 || !AND.test(last.text)) return row;
  const texts = last.text.replace(/\.$/, "").split(AND).filter(Boolean);
  return [...row.slice(0, row.indexOf(last)), ...texts.map((text) => ({ ...last, text }))];
}
