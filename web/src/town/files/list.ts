import { SPACES } from "../../protocol/facts";
import type { Town } from "../../protocol/messages";
import { isolated, t } from "../../text/t";
import { DEEDS, faultOf, townOf } from "../names";
import { isFigure, isNameHeader } from "./cellPatterns";
import { type Entry, entriesOf, TOP_ROWS } from "./columns";
import { parted, repeatIn } from "./headings";
import { looksLikeJson, readJson } from "./json";
import { LABELS } from "./save";
import { type Cell, filled, LONG_ROW, tableOf } from "./table";
import { Unreadable } from "./unreadable";

export interface Reading {
  town: Town;
  /** What was found, to show beside the board. */
  summary: string;
  /** A guess that the host should check. */
  doubt?: string;
}

export const LONGEST_LIST = 50_000;
const STREETS = DEEDS.filter((deed) => SPACES[deed].group);
/** The spaces that a list names, in its order. Its length says which of these it is. */
const ORDERS = [STREETS, DEEDS, SPACES.map(({ index }) => index)];
const QUOTED_LENGTH = 24;

const orderOf = (count: number) => ORDERS.find(({ length }) => length === count);

/** The town `onto`, with the names from a list or a record's `board`. Throws `Unreadable`. */
export function readList(given: string, onto: Town): Reading {
  if (given.length > LONGEST_LIST) throw new Unreadable(t("town.long_list"));
  // Chats and notes put a fence around a list.
  const text = given.replace(/^```\w*\r?$/gm, "");
  if (looksLikeJson(text)) return { town: readJson(text), summary: t("town.found_board") };

  const { rows, name, currency } = unlabelled(tableOf(text));
  if (!rows.length) throw new Unreadable(t("town.no_names"));
  const { above, names, doubt } = parted(entriesIn(rows), (count) => !!orderOf(count));
  const headed = above.some(({ text }) => isNameHeader(text));
  if (!names.some(({ text }) => text && (headed || !isFigure(text)))) {
    throw new Unreadable(t("town.no_names"));
  }
  const order = orderOf(names.length);
  if (!order) throw new Unreadable(miscounted(names));

  const spaces = { ...onto.spaces };
  names.forEach((entry, at) => {
    if (!entry.text || !DEEDS.includes(order[at])) return;
    check(entry, isAcross(names));
    spaces[order[at]] = entry.text;
  });
  if (name) check(name, false);
  const town = {
    name: name?.text ?? (onto.name || titleIn(above)),
    currency: currency ?? onto.currency,
    spaces,
  };
  return { town: townOf(town), summary: t("town.found", { count: names.length }), doubt };
}

/** Takes out the rows in which a saved board has its name and currency. */
function unlabelled(table: Cell[][]) {
  const rowOf = (label: string) =>
    table.slice(0, TOP_ROWS).find((row) => {
      const cells = filled(row);
      return cells.length <= 2 && cells[0].text.toLowerCase() === label;
    });
  const currencyRow = rowOf(LABELS.currency);
  if (!currencyRow) return { rows: table };
  const [label, code] = filled(currencyRow);
  if (!/^[a-z]{3}$/i.test(code?.text ?? "")) {
    throw new Unreadable(
      t("town.at_line", { ...quoted(code ?? label), cause: t("town.bad_currency") }),
    );
  }
  const nameRow = rowOf(LABELS.name);
  return {
    rows: table.filter((row) => row !== currencyRow && row !== nameRow),
    name: nameRow && (filled(nameRow)[1] ?? { ...nameRow[0], text: "" }),
    currency: code.text.toUpperCase(),
  };
}

/** A few short rows are a list that was wrapped, or that has a line for each colour. */
function entriesIn(rows: Cell[][]): Entry[] {
  const words = rows.flatMap(filled).filter(({ text }) => !isFigure(text));
  const all = words.map((cell) => ({ ...cell, beside: [] }));
  const column = entriesOf(rows);
  const wrapped = rows.length < LONG_ROW && !orderOf(column.length) && orderOf(all.length);
  return wrapped && all.length > column.length + TOP_ROWS ? all : column;
}

function titleIn(above: Entry[]): string {
  const title = above.find(({ text, beside }) => text && !beside.length && !isNameHeader(text));
  const name = title?.text.replace(/^#+ | ?:$/g, "") ?? "";
  return faultOf(name) ? "" : name;
}

const isAcross = (names: Entry[]) => names.some((entry, at) => entry.line === names[at - 1]?.line);

function check(cell: Cell, across: boolean): void {
  const cause = faultOf(cell.text);
  if (!cause) return;
  const place = { ...quoted(cell), column: cell.column, cause };
  throw new Unreadable(across ? t("town.at_cell", place) : t("town.at_line", place));
}

function quoted({ line, text }: Cell) {
  const letters = [...text];
  const start = letters.slice(0, QUOTED_LENGTH).join("");
  return { line, text: isolated(letters.length > QUOTED_LENGTH ? `${start}…` : start) };
}

function miscounted(names: Entry[]): string {
  const count = names.length;
  const [wanted] = ORDERS.map(({ length }) => length).sort(
    (a, b) => Math.abs(a - count) - Math.abs(b - count),
  );
  const repeat = count === wanted + 1 && !isAcross(names) && repeatIn(names);
  if (repeat)
    return t("town.repeated", { ...quoted(repeat[0]), first: repeat[1].line, count, wanted });
  const [first, last] = [quoted(names[0]), quoted(names[count - 1])];
  return t(count < wanted ? "town.too_few" : "town.too_many", {
    count,
    wanted,
    off: Math.abs(count - wanted),
    first: first.text,
    first_line: first.line,
    last: last.text,
    last_line: last.line,
  });
}
