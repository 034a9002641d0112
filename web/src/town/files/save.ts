import { strToU8, zipSync } from "fflate";
import { SPACES } from "../../protocol/facts";
import type { Town } from "../../protocol/messages";
import { spaceName } from "../../text/board";
import { DEEDS } from "../names";

/** A saved board opens in every language, so its labels are a record's keys. */
export const LABELS = { name: "board", currency: "currency" };

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";

/** An .xlsx file. Unlike CSV it can say that a cell is text, so that `=A1` and `007` stay names. */
export function workbookOf(town: Town): Blob {
  const rows = [
    [LABELS.name, town.name],
    [LABELS.currency, town.currency],
    [],
    ["space", "name", "price"],
    ...DEEDS.map((deed) => [deed, spaceName(deed, town), SPACES[deed].price]),
  ];
  const parts = Object.entries({ ...FRAME, "xl/worksheets/sheet1.xml": sheetOf(rows) }).map(
    ([name, xml]) => [name, strToU8(`<?xml version="1.0" encoding="UTF-8"?>${xml}`)],
  );
  return new Blob([zipSync(Object.fromEntries(parts))], { type: `${TYPE}.sheet` });
}

function sheetOf(rows: (string | number)[][]): string {
  const lines = rows.map((row, line) => {
    const cells = row.map((value, column) => cellOf(value, `${"ABC"[column]}${line + 1}`));
    return `<row r="${line + 1}">${cells.join("")}</row>`;
  });
  const wide = `<cols><col min="2" max="2" width="42" customWidth="1"/></cols>`;
  return `<worksheet ${MAIN}>${wide}<sheetData>${lines.join("")}</sheetData></worksheet>`;
}

function cellOf(value: string | number, place: string): string {
  if (typeof value === "number") return `<c r="${place}"><v>${value}</v></c>`;
  const text = value
    .replace(/_(?=x[\da-fA-F]{4}_)/g, "_x005F_")
    .replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<c r="${place}" s="1" t="inlineStr"><is><t>${text}</t></is></c>`;
}

function linksTo(targets: Record<string, string>): string {
  const links = Object.entries(targets).map(
    ([kind, target]) => `<Relationship Id="${kind}" Type="${LINKS}/${kind}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join("")}</Relationships>`;
}

/** The least that a spreadsheet program asks for. Style 1 keeps a cell text when it is edited. */
const FRAME = {
  "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Default Extension="xml" ContentType="application/xml"/>
    <Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>
    <Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/>
    <Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPE}.worksheet+xml"/>
  </Types>`,
  "_rels/.rels": linksTo({ officeDocument: "xl/workbook.xml" }),
  "xl/_rels/workbook.xml.rels": linksTo({
    worksheet: "worksheets/sheet1.xml",
    styles: "styles.xml",
  }),
  "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${LINKS}">
    <sheets><sheet name="Pass Go" sheetId="1" r:id="worksheet"/></sheets>
  </workbook>`,
  "xl/styles.xml": `<styleSheet ${MAIN}>
    <fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>
    <fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
    <borders><border/></borders>
    <cellStyleXfs><xf/></cellStyleXfs>
    <cellXfs><xf xfId="0"/><xf numFmtId="49" xfId="0" applyNumberFormat="1"/></cellXfs>
    <cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
  </styleSheet>`,
};
