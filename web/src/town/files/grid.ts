/** One cell of a file. `line` counts from 1, and `column` from 0. */
export interface Cell {
  text: string;
  line: number;
  column: number;
  /** It is in a hidden column, or before an arrow. */
  unlikely?: boolean;
  /** A spreadsheet holds it as a date. */
  date?: boolean;
}

/** A workbook's sheet, or a text divided in one way. No row is empty, and all are equally long. */
export interface Grid {
  name: string;
  rows: Cell[][];
}

export const [MOST_ROWS, MOST_COLUMNS] = [500, 100];

export const filled = (cells: Cell[]) => cells.filter(({ text }) => text);
export const most = <T>(items: T[], test: (item: T) => unknown) =>
  items.filter(test).length > items.length / 2;
export const columnsOf = (rows: Cell[][]) =>
  (rows[0] ?? []).map((_, column) => rows.map((row) => row[column]));
export const letterOf = (column: number): string =>
  (column < 26 ? "" : letterOf(Math.floor(column / 26) - 1)) +
  String.fromCharCode(65 + (column % 26));

/** With fewer rows than this, the names may fill several columns. */
export const isShort = (rows: Cell[][]) => rows.length < 16;

export function gridOf(name: string, given: Partial<Cell>[][]): Grid {
  const length = Math.max(0, ...given.map((row) => row.length));
  const rows = given.map((row, at) =>
    Array.from({ length }, (_, column) => {
      const text = row[column]?.text?.replace(/[\u200b\ufeff]/g, "").trim() ?? "";
      return { line: row[0]?.line ?? at + 1, ...row[column], column, text };
    }),
  );
  return { name, rows: rows.filter((row) => filled(row).length) };
}
