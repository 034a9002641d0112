import Papa from "papaparse";
import type { Town } from "../../protocol/messages";
import { t } from "../../text/t";
import { type Grid, gridOf, MOST_COLUMNS, MOST_ROWS } from "./grid";
import { looksLikeJson, parseJson, townIn } from "./json";
import { Unreadable } from "./unreadable";

const LONGEST_LIST = 50_000;
const DELIMITERS = { tabs: "\t", semicolons: ";", commas: ",", bars: "|" };
export type Division = keyof typeof DELIMITERS | "lines";

/** A record's board, or else the ways to divide a text, for the host to choose from. */
export function readText(given: string): Town | Grid[] {
  // A chat's fence, Excel's line that names the delimiter, and a Markdown table's rule.
  const text = given
    .replace(/\r\n?|[\u2028\u2029]/g, "\n")
    .replace(/^(```\w*|sep=.|[-=|: ]{4,})$/gm, "");
  const json = looksLikeJson(text) ? parseJson(text) : null;
  if (json && !Array.isArray(json)) return townIn(json);

  const lines = json?.map(cellsOf) ?? text.split("\n").map((line) => [line]);
  if (text.length > LONGEST_LIST || lines.findLastIndex((line) => line.join("")) >= MOST_ROWS) {
    throw new Unreadable(t("town.long_list"));
  }
  // People type a space before an opening quote, where CSV allows none.
  const csv = text.replace(/([,;]) +"(?!")/g, '$1"');
  const tables = Object.entries(json ? {} : DELIMITERS)
    .filter(([, delimiter]) => text.includes(delimiter) || (delimiter === "," && /^"/m.test(text)))
    .map(([name, delimiter]) => [name, Papa.parse<string[]>(csv, { delimiter }).data] as const);
  return [["lines", lines] as const, ...tables]
    .filter(([, rows]) => rows.every((row) => row.length <= MOST_COLUMNS))
    .map(([name, rows]) => gridOf(name, rows.map(textCells)));
}

const textCells = (row: string[]) => row.map((text) => ({ text }));
const cellsOf = (item: unknown): string[] =>
  typeof item === "object" ? Object.values(item ?? {}).map(String) : [String(item)];
