import { unzipSync } from "fflate";
import { formatValue, read, type Sheet } from "hucre";
import { t } from "../../text/t";
import { type Grid, gridOf, MOST_COLUMNS, MOST_ROWS } from "./grid";
import { Unreadable } from "./unreadable";

export const LARGEST_UNZIPPED = 8 * 2 ** 20;
const MOST_SHEETS = 20;

/** The visible sheets of an .xlsx or .ods file. A formula gives the value that was saved with it. */
export async function sheetsOf(bytes: Uint8Array): Promise<Grid[]> {
  try {
    checkSize(bytes);
    const { sheets } = await read(bytes, { readStyles: true, maxRows: MOST_ROWS });
    const visible = sheets.filter(({ hidden, veryHidden }) => !hidden && !veryHidden);
    return visible.slice(0, MOST_SHEETS).map(gridIn);
  } catch (error) {
    throw error instanceof Unreadable ? error : new Unreadable(t("town.unknown_file"));
  }
}

/** By the zip's index alone: `read` has no such limit, and a small file can unzip to gigabytes. */
function checkSize(bytes: Uint8Array): void {
  let size = 0;
  unzipSync(bytes, {
    filter: ({ originalSize }) => {
      size += originalSize;
      return false;
    },
  });
  if (size > LARGEST_UNZIPPED) {
    throw new Unreadable(t("town.large_unzipped", { most: LARGEST_UNZIPPED / 2 ** 20 }));
  }
}

function gridIn({ name, rows, cells, columns }: Sheet): Grid {
  const shown = rows.slice(0, MOST_ROWS).map((row, at) =>
    row.slice(0, MOST_COLUMNS).map((value, column) => {
      const date = value instanceof Date;
      const format = cells?.get(`${at},${column}`)?.style?.numFmt ?? "d mmmm";
      const text = date ? formatValue(value, format) : String(value ?? "");
      return { text, date, unlikely: columns?.[column]?.hidden };
    }),
  );
  return gridOf(name, shown);
}
