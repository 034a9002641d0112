import { parseXml, XmlElement, XmlText } from "@rgrove/parse-xml";
import { strFromU8, unzipSync } from "fflate";
import { t } from "../../text/t";
import { Unreadable } from "./unreadable";

/** Rows of cells, with holes for the empty ones. */
export type Sheet = string[][];

export const LARGEST_UNZIPPED = 8 * 2 ** 20;
/** No list reaches beyond these, but a file can claim millions of repeated cells. */
const [MOST_SHEETS, MOST_ROWS, MOST_COLUMNS] = [20, 500, 100];
const NEEDED = /^(content\.xml|xl\/(_rels\/workbook\.xml\.rels|(worksheets\/)?[^/]+\.xml))$/;

/** The cells of an .xlsx or .ods file, as text. A formula gives the value that was saved with it. */
export function sheetsOf(bytes: Uint8Array): Sheet[] {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter: (part) => {
      if (!NEEDED.test(part.name)) return false;
      // A part is never unzipped beyond the size that it claims.
      size += Math.max(part.size, part.originalSize);
      if (size <= LARGEST_UNZIPPED) return true;
      throw new Unreadable(t("town.large_unzipped", { most: LARGEST_UNZIPPED / 2 ** 20 }));
    },
  });
  const read = (name: string) => parseXml(strFromU8(parts[name])).root as XmlElement;
  if ("content.xml" in parts) return odsSheets(read("content.xml"));
  const shared = "xl/sharedStrings.xml" in parts ? all(read("xl/sharedStrings.xml"), "si") : [];
  const links = all(read("xl/_rels/workbook.xml.rels"), "Relationship");
  const strings = shared.map(xlsxText);
  return all(read("xl/workbook.xml"), "sheet")
    .filter((sheet) => (attribute(sheet, "state") ?? "visible") === "visible")
    .map((sheet) => links.find(({ attributes }) => attributes.Id === attribute(sheet, "id")))
    .map((link) => `xl/${link?.attributes.Target.replace(/^\/xl\//, "")}`)
    .filter((name) => name in parts)
    .slice(0, MOST_SHEETS)
    .map((name) => xlsxSheet(read(name), strings));
}

const local = (name: string) => name.slice(name.indexOf(":") + 1);

function attribute({ attributes }: XmlElement, name: string): string | undefined {
  return Object.entries(attributes).find(([key]) => local(key) === name)?.[1];
}

/** The outermost elements with one of these names, outside comments and readings of kanji. */
function all(parent: XmlElement, ...names: string[]): XmlElement[] {
  return parent.children.flatMap((child) => {
    if (!(child instanceof XmlElement) || ["annotation", "rPh"].includes(local(child.name)))
      return [];
    return names.includes(local(child.name)) ? [child] : all(child, ...names);
  });
}

function xlsxText(holder: XmlElement): string {
  return all(holder, "t")
    .map(({ text }) => text)
    .join("")
    .replace(/_x([\da-fA-F]{4})_/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

function xlsxSheet(root: XmlElement, strings: string[]): Sheet {
  const sheet: Sheet = [];
  let line = 0;
  for (const row of all(root, "row")) {
    line = Number(row.attributes.r ?? line + 1);
    let column = 0;
    for (const cell of all(row, "c")) {
      const letters = cell.attributes.r?.match(/[A-Z]/g);
      column = letters?.reduce((sum, each) => sum * 26 + each.charCodeAt(0) - 64, 0) ?? column + 1;
      const value = all(cell, "v")[0]?.text ?? xlsxText(cell);
      put(sheet, line - 1, column - 1, cell.attributes.t === "s" ? strings[Number(value)] : value);
    }
  }
  return sheet;
}

function odsText(element: XmlElement): string {
  const pieces = element.children.map((child) => {
    if (child instanceof XmlElement) return child.children.length ? odsText(child) : " ";
    return child instanceof XmlText ? child.text : "";
  });
  return pieces.join("");
}

function odsSheets(root: XmlElement): Sheet[] {
  const [spreadsheet] = all(root, "spreadsheet");
  return all(spreadsheet, "table")
    .slice(0, MOST_SHEETS)
    .map((table) => {
      const sheet: Sheet = [];
      repeated(all(table, "table-row"), "number-rows-repeated", MOST_ROWS).forEach((row, line) => {
        const cells = all(row, "table-cell", "covered-table-cell");
        repeated(cells, "number-columns-repeated", MOST_COLUMNS).forEach((cell, column) => {
          put(sheet, line, column, all(cell, "p").map(odsText).join(" "));
        });
      });
      return sheet;
    });
}

function repeated(elements: XmlElement[], counter: string, most: number): XmlElement[] {
  const copies: XmlElement[] = [];
  for (const element of elements) {
    const times = Number(attribute(element, counter) ?? 1);
    for (let made = 0; made < times && copies.length < most; made++) copies.push(element);
  }
  return copies;
}

function put(sheet: Sheet, line: number, column: number, text?: string): void {
  if (!text || line >= MOST_ROWS || column >= MOST_COLUMNS) return;
  sheet[line] ??= [];
  sheet[line][column] = text;
}
