import Papa from "papaparse";
import { tidy } from "../names";

export interface Cell {
  text: string;
  /** Both are counted from 1. */
  line: number;
  column: number;
  afterComma?: boolean;
}

/** A row with this many cells is the whole list, and not one deed with its figures. */
export const LONG_ROW = 16;
const DELIMITERS = ["\t", ";", ",", "|"];

export const filled = (row: Cell[]) => row.filter(({ text }) => text);

/** The rows that are not empty. A comma in a few names does not make a list a CSV file. */
export function tableOf(given: string): Cell[][] {
  // Excel's line that names the delimiter, and the rule under a Markdown table's header.
  const text = given.replace(/\r\n?|[\u2028\u2029]/g, "\n").replace(/^(sep=.|[-=|: ]{4,})$/gm, "");
  for (const delimiter of DELIMITERS.filter((each) => text.includes(each))) {
    const rows = split(text, delimiter);
    const whole = rows.filter((row) => row.length === 1);
    if (whole.length < Math.max(1, rows.length / 2) || rows.some((row) => row.length >= LONG_ROW))
      return rows;
  }
  return split(text.replaceAll("\t", " "), "\t");
}

function split(given: string, delimiter: string): Cell[][] {
  // People type a space before an opening quote, where CSV allows none.
  const text = given.replace(new RegExp(`(^|[${delimiter}]) +"(?!")`, "gm"), '$1"');
  const parse = (part: string) => Papa.parse<string[]>(part, { delimiter, newline: "\n" });
  const whole = parse(text);
  // A name such as `"Old" Road` would otherwise swallow the lines after it.
  const records = whole.errors.length
    ? text.split("\n").map((line) => {
        const { data, errors } = parse(line);
        return errors.length ? line.split(delimiter) : (data[0] ?? []);
      })
    : whole.data;
  const afterComma = delimiter === ",";
  let next = 1;
  return records
    .map((record) => {
      const line = next;
      next += record.join("").split("\n").length;
      return record.map((text, at) => ({ text: tidy(text), line, column: at + 1, afterComma }));
    })
    .filter((row) => filled(row).length);
}

/** A sheet as text with a line for each row, which `tableOf` reads back to the same cells. */
export function textOf(sheet: string[][]): string {
  const rows = Array.from(sheet, (row = []) => Array.from(row, (cell = "") => tidy(cell)));
  const line = (row: string[]) =>
    // The last tab keeps a single column from being divided at its commas.
    Papa.unparse([row.length === 1 ? [...row, ""] : row], { delimiter: "\t" });
  return rows.map(line).join("\n");
}
