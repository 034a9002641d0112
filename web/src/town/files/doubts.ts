import { t } from "../../text/t";
import { DEEDS, faultOf } from "../names";
import { DATE, FIGURE, setIn, TITLE } from "./cellPatterns";
import { factsIn } from "./facts";
import { type Cell, filled, letterOf, most } from "./grid";
import { apart } from "./marks";
import { isNumbered, ORDERS, placesOf, type Reading } from "./reading";
import { atCell, quoted } from "./unreadable";

/** Why the picked cells make no board, if they do not. */
export function miscount({ rows, picked }: Reading): string | null {
  const isName = ({ text }: Cell) => !FIGURE.test(text) || factsIn(rows).currency;
  if (!filled(picked).some(isName)) return t("town.none_picked");
  if (placesOf(rows, picked)) return null;
  const count = picked.length;
  const [wanted] = ORDERS.map(({ length }) => length).sort(
    (a, b) => Math.abs(a - count) - Math.abs(b - count),
  );
  const [first, last] = [picked[0].line, picked[count - 1].line];
  const off = Math.abs(count - wanted);
  return t(count < wanted ? "town.too_few" : "town.too_many", { count, wanted, off, first, last });
}

/** What the host should check. A plain list, or a board that was saved here, leaves nothing. */
export function doubtsOf({ source, parted, rows, picked }: Reading): string[] {
  const places = placesOf(rows, picked);
  const used = filled(picked.filter((_, at) => !places || DEEDS.includes(places.spaces[at])));
  const faults = used.flatMap((cell) => {
    const fault = faultOf(cell.text) ?? (cell.date || DATE.test(cell.text) ? t("town.date") : null);
    return fault ? [atCell(cell, fault)] : [];
  });
  const doubts = faults.slice(0, 3);
  const facts = factsIn(rows);
  if (!used.length || (facts.currency && places?.fixed)) return doubts;

  const [lines, columns] = (["line", "column"] as const).map(
    (side) => new Set(picked.map((cell) => cell[side])),
  );
  const unpicked = filled(facts.rows.flat()).filter((cell) => !picked.includes(cell));
  const left = unpicked.filter((cell) =>
    lines.size > 1 ? columns.has(cell.column) : lines.has(cell.line),
  );
  const elsewhere = unpicked.some((cell) => !left.includes(cell));
  const earlier = (text: string) => used.find((cell) => cell.text === text);
  const repeat = picked.length < 35 && used.find((cell) => earlier(cell.text) !== cell);
  const odd = used.find(({ text }) => FIGURE.test(text) || setIn(text) || TITLE.test(text));
  const gaps = used.filter((cell, at) => cell.line > used[at - 1]?.line + 1);
  const width = (line: number) => filled(rows.find(([cell]) => cell.line === line) ?? []).length;
  // A title over a list that is one name short has the right count, too.
  const numbered = (cell: Cell) => isNumbered(rows, picked, cell);
  const standsApart =
    (gaps.length === 1 && gaps[0] === used[1]) ||
    (used.length > 1 && !numbered(used[0]) && used.slice(1).every(numbered));
  const long =
    source.name === "commas" &&
    columns.size === 1 &&
    used.find(({ line }) => most(used, (other) => width(other.line) < width(line)));

  if (columns.size > 1 && lines.size > 1) doubts.push(t("town.doubt_block"));
  else if (elsewhere && lines.size === 1) doubts.push(t("town.doubt_line", { line: used[0].line }));
  else if (elsewhere) doubts.push(t("town.doubt_column", { column: letterOf(used[0].column) }));
  if (parted) doubts.push(t("town.doubt_parted"));
  else if (apart(source)) doubts.push(t("town.doubt_whole"));
  if (places?.moved) doubts.push(t("town.doubt_numbered"));
  if (left.length) doubts.push(t("town.left_out", { ...quoted(left[0]), more: left.length - 1 }));
  if (standsApart) doubts.push(atCell(used[0], t("town.maybe_title")));
  else if (odd) doubts.push(atCell(odd, t("town.maybe_no_name")));
  if (repeat)
    doubts.push(atCell(repeat, t("town.repeats", quoted(earlier(repeat.text) ?? repeat))));
  if (long) doubts.push(atCell(long, t("town.maybe_cut")));
  return doubts;
}
