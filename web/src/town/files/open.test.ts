import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readList } from "./list";
import { LARGEST_FILE, openList } from "./open";
import { BLANK, NAMED, STREET_SPACES, STREETS } from "./samples";
import { workbookOf } from "./save";
import { LARGEST_UNZIPPED } from "./workbook";

const TEXT = STREETS.join("\r\n");
const open = (content: BlobPart) => openList(new Blob([content]));
const townIn = async (content: BlobPart, onto = BLANK) => readList(await open(content), onto).town;
const zipped = (parts: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));

function xlsx(names: string[]) {
  const strings = names.map(
    (name) => `<si><r><t>${name[0]}</t></r><r><t>${name.slice(1)}</t></r></si>`,
  );
  const rows = names.map(
    (_, at) => `<row r="${at + 3}"><c r="B${at + 3}" t="s"><v>${at}</v></c></row>`,
  );
  return zipped({
    "xl/workbook.xml": `<workbook xmlns:r="r"><sheets><sheet r:id="a"/><sheet r:id="b"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>
      <Relationship Id="b" Target="/xl/worksheets/list.xml"/><Relationship Id="a" Target="worksheets/notes.xml"/>
    </Relationships>`,
    "xl/sharedStrings.xml": `<sst>${strings.join("")}</sst>`,
    "xl/worksheets/notes.xml": "<worksheet><row><c><is><t>Ask Gran</t></is></c></row></worksheet>",
    "xl/worksheets/list.xml": `<worksheet><sheetData>${rows.join("")}</sheetData></worksheet>`,
  });
}

function ods(names: string[]) {
  const empty = (count: number) => `<t:table-cell t:number-columns-repeated="${count}"/>`;
  const comment = "<o:annotation><x:p>Check this</x:p></o:annotation>";
  const rows = names.map(
    (name) => `<t:table-row>${empty(2)}
      <t:table-cell>${comment}<x:p><x:span>${name.replace(" ", "<x:s/>")}</x:span></x:p></t:table-cell>
      <t:table-cell><x:p>60,00 €</x:p></t:table-cell>${empty(16_000)}</t:table-row>`,
  );
  const gap = (count: number) =>
    `<t:table-row t:number-rows-repeated="${count}">${empty(16_384)}</t:table-row>`;
  return zipped({
    "content.xml": `<o:document-content><o:body><o:spreadsheet>
      <t:table>${gap(2)}${rows.join("")}${gap(1_048_000)}</t:table>
    </o:spreadsheet></o:body></o:document-content>`,
  });
}

test.each(
  Object.entries({
    "UTF-8": Buffer.from(TEXT),
    "UTF-8 with a mark": Buffer.from(`\ufeff${TEXT}`),
    "UTF-16": Buffer.from(`\ufeff${TEXT}`, "utf16le"),
    "UTF-16 with no mark": Buffer.from(TEXT, "utf16le"),
    "big-endian UTF-16": Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16(),
    "Windows-1252": Buffer.from(TEXT.replaceAll("’", "\x92"), "latin1"),
    ".xlsx": xlsx(STREETS),
    ".ods": ods(STREETS),
  }),
)("a file in %s", async (_, bytes) => {
  expect((await townIn(bytes)).spaces).toEqual(NAMED);
});

test.each([xlsx, ods])("a line in a message is the spreadsheet’s row (%#)", async (write) => {
  await expect(townIn(write(STREETS.with(4, "x".repeat(41))))).rejects.toThrow(/^Line 7,/);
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
  expect(await townIn(workbookOf(town), other)).toEqual(town);
});

test("a saved name is a cell of text", async () => {
  const saved = await workbookOf({ ...BLANK, spaces: { 1: "=A1" } }).arrayBuffer();
  const sheet = strFromU8(unzipSync(new Uint8Array(saved))["xl/worksheets/sheet1.xml"]);
  expect(sheet).toContain('<c r="B5" s="1" t="inlineStr"><is><t>=A1</t></is></c>');
});

test("a long record gives its board", async () => {
  const board = { name: "Ambridge", currency: "GBP", spaces: NAMED };
  const actions = Array(5000).fill({ seat: 0, do: "roll" });
  expect(await townIn(JSON.stringify({ format: 1, board, actions }))).toEqual(board);
});

test.each([
  ["an empty file", "", "no names"],
  ["a large file", new Uint8Array(LARGEST_FILE + 1), "over 4 MiB"],
  [
    "a file that unzips large",
    zipped({ "content.xml": " ".repeat(LARGEST_UNZIPPED + 1) }),
    "over 8 MiB",
  ],
  ["a picture", Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"), "cannot be read"],
  ["a Word file", zipped({ "word/document.xml": "<document/>" }), "cannot be read"],
  ["half a workbook", xlsx(STREETS).slice(0, 300), "cannot be read"],
])("%s is refused", async (_, content, message) => {
  await expect(open(content)).rejects.toThrow(message);
});
