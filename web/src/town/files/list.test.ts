import { describe, expect, test } from "vitest";
import { EDITIONS, SPACES } from "../../protocol/facts";
import { spaceName } from "../../text/board";
import { DEEDS, townOf } from "../names";
import { readList } from "./list";
import { BLANK, NAMED, STREET_SPACES, STREETS } from "./samples";

const PRICES = STREET_SPACES.map((space) => SPACES[space].price);
const OTHERS = {
  5: "South Halt",
  12: "Gas Works",
  15: "West Halt",
  25: "North Halt",
  28: "Weir",
  35: "East Halt",
};
const ALL: Record<number, string> = { ...NAMED, ...OTHERS };

const lines = (line: (name: string, at: number) => string, names = STREETS) =>
  names.map(line).join("\n");
const PLAIN = STREETS.join("\n");
const read = (text: string) => readList(text, BLANK);
const plain = (text = "") => text.replace(/[\u2068\u2069]/g, "");

function refusal(text: string): string {
  try {
    return `read: ${read(text).summary}`;
  } catch (error) {
    return plain((error as Error).message);
  }
}

test.each(
  Object.entries({
    "one a line": PLAIN,
    "Windows lines, spaces and empty rows": `\ufeff\r\n ${STREETS.join(" \r\n\r\n")}\r\n`,
    "one row with commas": STREETS.map((name) => `"${name}"`).join(", "),
    "one row with semicolons": STREETS.join("; "),
    "one row with tabs": STREETS.join("\t"),
    "a row of names over a row of prices": `Name\t${STREETS.join("\t")}\nPrice\t${PRICES.join("\t")}`,
    "a title over one row": `Springfield\n${STREETS.join(";")}`,
    "rows of two": lines((name, at) => (at % 2 ? "" : `${name};${STREETS[at + 1]}`)),
    "a header": `Street name\n${PLAIN}`,
    "a title and a header": `Springfield\n\nStraße\n${PLAIN}`,
    "headings for the colours": lines((name, at) => (at % 3 ? name : `Set ${at}:\n${name}`)),
    quotes: lines((name) => `"${name}"`),
    "curly quotes": lines((name) => `“${name}”`),
    "a comma after each": lines((name) => `${name},`),
    "CSV with numbers and prices": `No,Name,Price\n${lines((name, at) => `${at + 1},"${name}",$${PRICES[at]}`)}`,
    "CSV with a comma outside quotes": lines((name, at) => `${name},${PRICES[at]}`),
    "CSV with a header of its own": `Where,Cost\n${lines((name, at) => `"${name}",${PRICES[at]}`)}`,
    "semicolons, decimal commas and a total": `sep=;\n${lines((name, at) => `${name};${PRICES[at]},00 €`)}\n;\nSumme;4.600,00 €`,
    "tabs and an empty first column": lines((name, at) => `\t${PRICES[at]}\t${name}`),
    "colours beside the names": lines((name, at) => `${SPACES[STREET_SPACES[at]].group};${name}`),
    "the US names beside the new": lines((name, at) => `${spaceName(STREET_SPACES[at])}\t${name}`),
    "a Markdown table": `| Name | Price |\n|---|---|\n${lines((name, at) => `| ${name} | ${PRICES[at]} |`)}`,
    "a numbered list": lines((name, at) => `${at + 1}. ${name}`),
    "numbers with no stop": lines((name, at) => `${at + 1} ${name}`),
    "a code fence": `\`\`\`csv\n${PLAIN}\n\`\`\``,
    bullets: lines((name) => `• ${name}`),
    "prices after a dash": lines((name, at) => `${name} - £${PRICES[at]}`),
    "bare prices": lines((name, at) => `${name} ${PRICES[at]}`),
  }),
)("22 streets: %s", (_, text) => {
  const { town, doubt } = read(text);
  expect(town.spaces).toEqual(NAMED);
  expect(doubt).toBeUndefined();
});

test("a first name that lacks its price is still the first", () => {
  expect(read(lines((name, at) => `${name};${at ? 60 : "n/a"}`)).town.spaces).toEqual(NAMED);
});

test.each(Object.keys(EDITIONS))("the %s edition reads as itself at each length", (id) => {
  const { spaces } = townOf(id);
  for (const order of [STREET_SPACES, DEEDS, SPACES.map(({ index }) => index)]) {
    const wanted = Object.entries(spaces).filter(([deed]) => order.includes(Number(deed)));
    const text = order.map((space) => spaceName(space, id)).join("\n");
    expect(read(text).town.spaces).toEqual(Object.fromEntries(wanted));
  }
});

test("28 names are the deeds", () => {
  expect(read(Object.values(ALL).join("\n")).town.spaces).toEqual(ALL);
});

test.each([
  (space: number) => ALL[space] ?? spaceName(space),
  (space: number) => `${ALL[space] ?? spaceName(space)};${SPACES[space].price || ""}`,
  (space: number) => `${space};${ALL[space] ?? ""}`,
])("of 40 names, only the deeds’ are used (%#)", (line) => {
  expect(read(SPACES.map(({ index }) => line(index)).join("\n")).town.spaces).toEqual(ALL);
});

test("a list leaves the rest of the town as it was", () => {
  const onto = { name: "Ambridge", currency: "GBP", spaces: { 1: "Old", 3: "Kept", 5: "Halt" } };
  const text = lines((name, at) => `${at + 1};${at === 1 ? "" : name}`);
  expect(readList(text, onto).town).toEqual({
    ...onto,
    spaces: { ...NAMED, 3: "Kept", 5: "Halt" },
  });
});

test.each(["New Street", "{0}", "$5", "=A1", "007", '"Old" Road', "<b>Bold</b>", "🏠".repeat(40)])(
  "%s is a name like any other",
  (name) => {
    expect(read([name, ...STREETS.slice(1)].join("\n")).town.spaces).toEqual({ ...NAMED, 1: name });
  },
);

test("numbers that are part of every name stay", () => {
  expect(read(lines((_, at) => `Pier ${at + 1}`)).town.spaces[39]).toBe("Pier 22");
  expect(read(lines((_, at) => `${at + 1}th Street`)).town.spaces[39]).toBe("22th Street");
});

describe("a title", () => {
  test.each(["Springfield\n", "# Springfield", "Springfield:"])("%j names the town", (title) => {
    expect(read(`${title}\n${PLAIN}`)).toMatchObject({
      town: { name: "Springfield", spaces: NAMED },
    });
  });

  test("that could be a name is pointed out", () => {
    const { town, doubt } = read(`Springfield\n${PLAIN}`);
    expect(town.spaces).toEqual(NAMED);
    expect(plain(doubt)).toContain("There are 23 names, so the first, “Springfield” on line 1,");
  });

  test("does not stand in for a missing name unnoticed", () => {
    const short = STREETS.slice(1);
    expect(refusal(`Name\n${short.join("\n")}`)).toContain("There are 21 names");
    expect(read(`Springfield\n${lines((name) => `${name};60`, short)}`).doubt).toContain("short");
    expect(read(`Springfield\n\n${short.join("\n")}`).doubt).toContain("one name short");
  });
});

test.each([
  [
    `\n${STREETS.slice(1).join("\n")}`,
    "There are 21 names, from “Bäckerstraße” on line 2 to “Castle Green” on line 22. A list has 22, 28 or 40: add 1 to make 22.",
  ],
  [`${PLAIN}\nA\nB`, "remove 2 to make 22"],
  [`${PLAIN}\nElm Row`, "Line 23, “Elm Row”, repeats line 9."],
  [
    `Name\n\n${PLAIN.replace("Elm Row", "x".repeat(41))}`,
    `Line 11, “${"x".repeat(24)}…”: This name has 41 characters, and the most is 40.`,
  ],
  [STREETS.join(";").replace("Elm Row", "x".repeat(41)), "Line 1, column 9,"],
  [
    `"Two\nlines"\n${STREETS.slice(1).join("\n")}\u0007`,
    "Line 23, “Castle Green\u0007”: A name must be plain text.",
  ],
  [`currency;euros\n${lines((name) => `${name};60`)}`, "Line 1, “euros”: A currency is a code"],
  [",,\n,,", "There are no names in this."],
  [`no,name,price\n${lines((_, at) => `${at + 1},,60`)}`, "There are no names in this."],
  ["Name", "There are no names in this."],
  ["x\n".repeat(30_000), "far longer"],
])("a near miss says where and why (%#)", (text, message) => {
  expect(refusal(text)).toContain(message);
});

describe("JSON", () => {
  const town = { name: "Our town", currency: "EUR", spaces: { 39: "Mill Lane" } };
  const json = JSON.stringify(town);

  test.each([json, `"board": ${json},`, `{"format": 1, "board": ${json}}`])("%s", (text) => {
    expect(readList(text, { ...BLANK, spaces: NAMED }).town).toEqual(town);
  });

  test("an edition’s id gives its names", () => {
    expect(read('{"board": "uk"}').town).toMatchObject({
      currency: "GBP",
      spaces: { 39: "Mayfair" },
    });
  });

  test.each([
    ['{"name": "A",}', "not valid JSON"],
    ['{"format": 1}', "There is no board"],
    ['{"currency": "€"}', "“currency”: A currency is a code"],
    ['{"spaces": {"2": "A"}}', "“spaces.2”: Names go by"],
    ['{"spaces": {"1": 5}}', "“spaces.1”: A name must be plain text."],
  ])("%s is refused", (text, message) => expect(refusal(text)).toContain(message));
});
