import { writeXlsx } from "hucre/xlsx";
import { SPACES } from "../../protocol/facts";
import type { Town } from "../../protocol/messages";
import { spaceName } from "../../text/board";
import { DEEDS } from "../names";
import { LABELS } from "./facts";

const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** A workbook reads `_x0041_` as "A", and `writeXlsx` leaves that as it is. */
const escaped = (text: string) => text.replace(/_(?=x[\da-fA-F]{4}_)/g, "_x005F_");

/** An .xlsx file. Unlike CSV it can say that a cell is text, so that `=A1` and `007` stay names. */
export async function workbookOf(town: Town): Promise<Blob> {
  const rows = [
    [LABELS.name, escaped(town.name)],
    [LABELS.currency, town.currency],
    [],
    ["space", "name", "price"],
    ...DEEDS.map((deed) => [deed, escaped(spaceName(deed, town)), SPACES[deed].price]),
  ];
  // The format "@" keeps a cell text when it is edited.
  const cells = new Map(rows.map((_, at) => [`${at},1`, { style: { numFmt: "@" } }]));
  const sheet = { name: "Pass Go", columns: [{}, { width: 42 }], rows, cells };
  return new Blob([new Uint8Array(await writeXlsx({ sheets: [sheet] }))], { type: TYPE });
}
