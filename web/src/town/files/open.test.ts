import { strToU8, zipSync } from "fflate";
import { read, type WriteSheet, writeOds, writeXlsx } from "hucre";
import { expect, test } from "vitest";
import { spaceName } from "../../text/board";
import { previewed, withFile } from "../editing";
import { LARGEST_FILE, openFile } from "./open";
import { BLANK, NAMED, onto, STREET_SPACES, STREETS, said } from "./samples";
import { workbookOf } from "./save";
import { LARGEST_UNZIPPED } from "./workbook";

type Content = string | Blob | Uint8Array;

const TEXT = STREETS.join("\r\n");
const open = async (content: Content, town = BLANK) =>
  withFile(onto(town), await openFile(new Blob([content as BlobPart])));
const townIn = async (content: Content, town = BLANK) => previewed(await open(content, town));
const zipped = (parts: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));

function encoded(text: string, encoding: string): Uint8Array {
  const letters = new TextDecoder(encoding).decode(Uint8Array.from(Array(256).keys()));
  return Uint8Array.from(text, (letter) => letters.indexOf(letter));
}

const sheetOf = (name: string, names: (string | Date)[]): WriteSheet => ({
  name,
  rows: [[], [], ...names.map((each) => [null, each])],
});
const xlsx = (...sheets: WriteSheet[]) => writeXlsx({ sheets });

/** As LibreOffice writes one: its empty rows and cells run to the sheet's edge. */
function ods(names: string[]) {
  const empty = (count: number) => `<table:table-cell table:number-columns-repeated="${count}"/>`;
  const comment = "<office:annotation><text:p>Check this</text:p></office:annotation>";
  const rows = names.map(
    (name) => `<table:table-row>${empty(2)}<table:table-cell office:value-type="string">${comment}
      <text:p><text:span>${name.replace(" ", "<text:s/>")}</text:span></text:p>
      </table:table-cell>${empty(16_000)}</table:table-row>`,
  );
  const gap = (count: number) =>
    `<table:table-row table:number-rows-repeated="${count}">${empty(16_384)}</table:table-row>`;
  const content = `<office:document-content><office:body><office:spreadsheet>
    <table:table table:name="A">${gap(2)}${rows.join("")}${gap(1_048_000)}</table:table>
    </office:spreadsheet></office:body></office:document-content>`;
  return zipped({
    mimetype: "application/vnd.oasis.opendocument.spreadsheet",
    "content.xml": content,
  });
}

test.each(
  Object.entries({
    "UTF-8": Buffer.from(TEXT),
    "UTF-8 with a mark": Buffer.from(`\ufeff${TEXT}`),
    "UTF-16": Buffer.from(`\ufeff${TEXT}`, "utf16le"),
    "UTF-16 with no mark": Buffer.from(TEXT, "utf16le"),
    "big-endian UTF-16": Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16(),
    ".xlsx": await xlsx(sheetOf("Town", STREETS)),
    ".ods": await writeOds({ sheets: [sheetOf("Town", STREETS)] }),
    ".ods with repeated cells": ods(STREETS),
  }),
)("a file in %s is on the board at once", async (_, bytes) => {
  expect((await open(bytes)).step).toBe("names");
  expect((await townIn(bytes)).spaces).toEqual(NAMED);
});

test.each([
  ["windows-1252", STREETS],
  ["macintosh", STREETS],
  ["windows-1250", ["Piękna", "Śląska", "Żytnia", "Kościuszki", "Wałowa", "Młyńska"]],
  ["windows-1251", ["Арбат", "Тверская улица", "Невский проспект", "Садовая"]],
])("%s is a guess, which the host is asked about", async (encoding, names) => {
  const all = STREETS.map((_, at) => names[at] ?? `Plac ${at}`);
  const state = await open(encoded(all.join("\r\n"), encoding));
  expect(Object.values(previewed(state).spaces)).toEqual(all);
  expect(said(state)).toContain("Choose the right spelling");
});

test.each([(names: string[]) => xlsx(sheetOf("Town", names)), ods])(
  "a line in a message is the spreadsheet’s row (%#)",
  async (write) => {
    expect(said(await open(await write(STREETS.with(4, "x".repeat(41)))))).toMatch(/^Line 7,/);
  },
);

test("of several sheets the one with new names is marked, and a hidden one is not offered", async () => {
  const original = STREET_SPACES.map((space) => spaceName(space, "fr"));
  const hidden = { ...sheetOf("Draft", STREETS.toReversed()), hidden: true };
  const state = await open(await xlsx(sheetOf("Paris", original), hidden, sheetOf("Us", STREETS)));
  expect(previewed(state).spaces).toEqual(NAMED);
  expect(said(state)).toBe("The file has 2 sheets. Is this the one?");
});

test("a hidden column is passed over", async () => {
  const rows = STREETS.map((name, at) => [`Old ${at}`, name]);
  const state = await open(await xlsx({ name: "Town", columns: [{ hidden: true }, {}], rows }));
  expect(previewed(state).spaces).toEqual(NAMED);
  expect(said(state)).toContain("Column B is a guess");
});

test("a name that became a date reads as the spreadsheet shows it", async () => {
  const sheet = sheetOf("Town", [new Date("2026-07-09"), ...STREETS.slice(1)]);
  const cells = new Map([["2,1", { style: { numFmt: "d mmmm" } }]]);
  const state = await open(await xlsx({ ...sheet, cells }));
  expect(previewed(state).spaces[1]).toBe("9 July");
  expect(said(state)).toContain("Line 3, “9 July”: A spreadsheet took this for a date.");
});

const ODD = [
  "=A1",
  "{0}",
  "$5",
  "007",
  "+1",
  "-1",
  "@me",
  "'quoted'",
  '"',
  'a, "b"; c',
  "<i>&amp;",
  "_x0041_",
  "Name",
  "Total",
  "currency",
  "1. High St",
  "Notes:",
  "שדרות",
  "🏠",
  "sep=;",
  "----",
  "Total",
];

test.each([
  { name: "", currency: "USD", spaces: {} },
  { name: "Ambridge", currency: "GBP", spaces: { 5: "Halt", 39: "Boardwalk Two" } },
  ...["=A1", "Name", "currency", "12"].map((name) => ({
    name,
    currency: "JPY",
    spaces: Object.fromEntries(STREET_SPACES.map((space, at) => [space, ODD[at]])),
  })),
  {
    name: "Same",
    currency: "EUR",
    spaces: Object.fromEntries(STREET_SPACES.map((space) => [space, "5"])),
  },
])("a saved board opens as the same board (%#)", async (town) => {
  const other = { name: "Elsewhere", currency: "CHF", spaces: { 12: "Dam" } };
  expect(await townIn(await workbookOf(town), other)).toEqual(town);
  expect((await open(await workbookOf(town))).step).toBe("names");
});

test("a saved name is a cell of text", async () => {
  const saved = await workbookOf({ ...BLANK, spaces: { 1: "=A1" } });
  const { sheets } = await read(await saved.arrayBuffer(), { readStyles: true });
  expect(sheets[0].cells?.get("4,1")).toMatchObject({ value: "=A1", style: { numFmt: "@" } });
  expect(sheets[0].cells?.get("4,1")?.formula).toBeUndefined();
});

test("an empty file has no names", async () => {
  expect(said(await open(""))).toBe("There are no names in this.");
});

test("a long record gives its board", async () => {
  const board = { name: "Ambridge", currency: "GBP", spaces: NAMED };
  const actions = Array(5000).fill({ seat: 0, do: "roll" });
  expect(await townIn(JSON.stringify({ format: 1, board, actions }))).toEqual(board);
});

test.each([
  ["a large file", new Uint8Array(LARGEST_FILE + 1), "over 4 MiB"],
  [
    "a file that unzips large",
    zipped({ "content.xml": " ".repeat(LARGEST_UNZIPPED + 1) }),
    "over 8 MiB",
  ],
  ["a picture", Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"), "cannot be read"],
  ["a web page", "<!doctype html><p>Mill Lane", "cannot be read"],
  ["a Word file", zipped({ "word/document.xml": "<document/>" }), "cannot be read"],
  ["half a workbook", (await xlsx(sheetOf("Town", STREETS))).slice(0, 300), "cannot be read"],
])("%s is refused", async (_, content, message) => {
  await expect(open(content)).rejects.toThrow(message);
});
