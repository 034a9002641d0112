import { afterEach, describe, expect, test, vi } from "vitest";
import { EDITIONS, SETS, SPACES } from "../protocol/facts";
import { type Board, spaceName, tileName } from "../text/board";
import { finished, firstDraft, moved, withStations } from "./draft";
import { back, type Opened, onBoard, previewed, withText } from "./editing";
import { BLANK, NAMED, onto, STREET_SPACES, STREETS, said } from "./files/samples";
import { DEEDS, townOf } from "./names";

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
const paste = (text: string, town = BLANK) => withText(onto(town), text);
const read = (text: string, town = BLANK) => previewed(paste(text, town));
const refusal = (text: string) => said(paste(text));

const COLOURS = ["Brown", "Light blue", "Pink", "Orange", "Red", "Yellow", "Green", "Dark blue"];
const BY_COLOUR = COLOURS.map((colour) =>
  SETS[colour.toLowerCase().replace(" ", "_")].map((space) => NAMED[space]),
);
const colourOf = (name: string) => COLOURS[BY_COLOUR.findIndex((set) => set.includes(name))];
const sets = (line: (colour: string, names: string[]) => string) =>
  COLOURS.map((colour, at) => line(colour, BY_COLOUR[at])).join("\n");
const COLUMNS = [0, 1, 2].map((row) => BY_COLOUR.map((set) => set[row] ?? "").join(";")).join("\n");
const london = (at: number) => spaceName(STREET_SPACES[at], "uk");
const byName = (line: (name: string, at: number) => string) => STREETS.map(line).sort().join("\n");

test.each(
  Object.entries({
    "one a line": PLAIN,
    "Windows lines, spaces and empty rows": `\ufeff\r\n ${STREETS.join(" \r\n\r\n")}\r\n`,
    "old Mac lines": STREETS.join("\r"),
    "one row with commas": STREETS.map((name) => `"${name}"`).join(", "),
    "one row with semicolons": STREETS.join("; "),
    "one row with tabs": STREETS.join("\t"),
    quotes: lines((name) => `"${name}"`),
    "a code fence": `\`\`\`csv\n${PLAIN}\n\`\`\``,
    "a JSON array": JSON.stringify(STREETS),
    "a JSON array of many lines": JSON.stringify(STREETS, null, 2),
  }),
)("a plain list is on the board at once: %s", (_, text) => {
  expect(paste(text).step).toBe("names");
  expect(read(text).spaces).toEqual(NAMED);
});

test.each(
  Object.entries({
    "a row of names over a row of prices": `Name\t${STREETS.join("\t")}\nPrice\t${PRICES.join("\t")}`,
    "a title over one row": `Springfield\n${STREETS.join(";")}`,
    "rows of two": lines((name, at) => (at % 2 ? "" : `${name};${STREETS[at + 1]}`)),
    "a header": `Street name\n${PLAIN}`,
    "a title and a header": `Springfield\n\nStraße\n${PLAIN}`,
    "headings with a colon": lines((name, at) => (at % 3 ? name : `Set ${at}:\n${name}`)),
    "curly quotes": lines((name) => `“${name}”`),
    "a comma after each": lines((name) => `"${name}",`).replace(/^/, "Streets,\n"),
    "CSV with numbers and prices": `No,Name,Price\n${lines((name, at) => `${at + 1},"${name}",$${PRICES[at]}`)}`,
    "CSV with a header of its own": `Where,Cost\n${lines((name, at) => `"${name}",${PRICES[at]}`)}`,
    "semicolons, decimal commas and a total": `sep=;\n${lines((name, at) => `${name};${PRICES[at]},00 €`)}\n;\nSumme;4.600,00 €`,
    "tabs and an empty first column": lines((name, at) => `\t${PRICES[at]}\t${name}`),
    "a first name that lacks its price": lines((name, at) => `${name};${at ? 60 : "n/a"}`),
    "colours beside the names": lines((name) => `${colourOf(name)};${name}`),
    "numbered colours beside the names": lines((name, at) => `${colourOf(name)} ${at};${name}`),
    "colours as headings": sets((colour, names) => `${colour}\n${names.join("\n")}\n`),
    "colours over bullets": sets((colour, names) => `${colour}:\n- ${names.join("\n- ")}`),
    "colours as prefixes": lines((name) => `${colourOf(name)}: ${name}`),
    "colours in brackets": lines((name) => `${name} (${colourOf(name)})`),
    "a line for each colour": sets((colour, names) => `${colour}: ${names.join("; ")}`),
    "a column for each colour": COLUMNS,
    "a headed column for each colour": `${COLOURS.join(";")}\n${COLUMNS}`,
    "colours in another order": sets((colour, names) => `${colour};${names.join(";")}`)
      .split("\n")
      .sort()
      .join("\n"),
    "the US names beside the new": lines((name, at) => `${spaceName(STREET_SPACES[at])}\t${name}`),
    "London beside the new": `Street;Ours\n${lines((name, at) => `${london(at)};${name}`)}`,
    "unknown old names, with headers": `Name;New name\n${lines((name, at) => `Weg ${at};${name}`)}`,
    arrows: lines((name, at) => `Weg ${at} -> ${name}`),
    "another order, with spaces": byName((name, at) => `${name};${STREET_SPACES[at]}`),
    "another order, with spaces from 1": byName((name, at) => `${name};${STREET_SPACES[at] + 1}`),
    "another order, with numbers": byName((name, at) => `${name};${at + 1}`),
    "a Markdown table": `| Name | Price |\n|---|---|\n${lines((name, at) => `| ${name} | ${PRICES[at]} |`)}`,
    "a numbered list": lines((name, at) => `${at + 1}. ${name}`),
    "numbers with no stop": lines((name, at) => `${at + 1} ${name}`),
    bullets: lines((name) => `• ${name}`),
    "boxes to tick": lines((name, at) => `${at % 2 ? "☐" : "- [x]"} ${name}`),
    "prices after a dash": lines((name, at) => `${name} - £${PRICES[at]}`),
    "bare prices": lines((name, at) => `${name} ${PRICES[at]}`),
    "a sentence": `${STREETS.slice(0, -1).join("; ")} and ${STREETS.at(-1)}.`,
    "JSON objects": JSON.stringify(STREETS.map((name, at) => ({ price: PRICES[at], name }))),
  }),
)("any other is asked about, with its names marked: %s", (_, text) => {
  expect(read(text).spaces).toEqual(NAMED);
  expect(paste(text).step).toBe("grid");
  expect(refusal(text)).not.toBe("");
});

test.each(Object.keys(EDITIONS))("the %s edition reads as itself at each length", (id) => {
  const { spaces } = townOf(id);
  for (const order of [STREET_SPACES, DEEDS, SPACES.map(({ index }) => index)]) {
    const wanted = Object.entries(spaces).filter(([deed]) => order.includes(Number(deed)));
    const text = order.map((space) => spaceName(space, id)).join("\n");
    expect(read(text).spaces).toEqual(Object.fromEntries(wanted));
  }
});

test("28 names are the deeds", () => {
  expect(read(Object.values(ALL).join("\n")).spaces).toEqual(ALL);
});

test.each([
  (space: number) => ALL[space] ?? spaceName(space),
  (space: number) => `${ALL[space] ?? spaceName(space)};${SPACES[space].price || ""}`,
  (space: number) => `${space};${ALL[space] ?? ""}`,
])("of 40 names, only the deeds’ are used (%#)", (line) => {
  expect(read(SPACES.map(({ index }) => line(index)).join("\n")).spaces).toEqual(ALL);
});

describe("stations that come last", () => {
  const last = (others: string[]) => paste([...STREETS, ...others].join("\n"));

  test("are guessed from their names", () => {
    const state = last(["South Halt", "West Halt", "North Halt", "East Halt", "Gas Works", "Weir"]);
    expect(state.listed?.stationsLast).toBe(true);
    expect(previewed(state).spaces).toEqual(ALL);
  });

  test("are otherwise for the host to say, and to take back", () => {
    const { listed } = last([..."ABCDEF"]);
    expect(listed?.stationsLast).toBe(false);
    const spaces = withStations(listed?.draft.spaces ?? {}, true);
    expect(spaces).toEqual({ ...NAMED, 5: "A", 15: "B", 25: "C", 35: "D", 12: "E", 28: "F" });
    expect(withStations(spaces, false)).toEqual(listed?.draft.spaces);
  });
});

test("a list leaves the rest of the town as it was, and Back undoes it", () => {
  const town = { name: "Ambridge", currency: "GBP", spaces: { 1: "Old", 3: "Kept", 5: "Halt" } };
  const state = paste(
    lines((name, at) => `${at + 1};${at === 1 ? "" : name}`),
    town,
  );
  const shown = onBoard(state, state.opened as Opened);
  expect(previewed(shown)).toEqual({ ...town, spaces: { ...NAMED, 3: "Kept", 5: "Halt" } });
  expect(spaceName(1, shown.listed?.draft.base)).toBe("Old");
  expect(previewed(back(back(shown)))).toEqual(town);
});

test("a few names with their spaces are enough", () => {
  expect(read("39;Quay\n5;Halt\n1;Lane").spaces).toEqual({ 1: "Lane", 5: "Halt", 39: "Quay" });
});

test("a moved street passes the stations by, and changes places with one", () => {
  const spaces = { 1: "A", 3: "B", 5: "Halt", 6: "C", 8: "D" };
  expect(moved(spaces, 1, 6)).toMatchObject({ 1: "B", 3: "C", 5: "Halt", 6: "A", 8: "D" });
  expect(moved(spaces, 8, 3)).toMatchObject({ 1: "A", 3: "D", 5: "Halt", 6: "B", 8: "C" });
  expect(moved(spaces, 1, 5)).toEqual({ ...spaces, 1: "Halt", 5: "A" });
});

describe("a German host", () => {
  afterEach(() => void vi.unstubAllGlobals());

  test.each([
    ["us", null, "de"],
    ["uk", null, "uk"],
    ["us", "us", "us"],
  ])("on the %s board, having chosen %s, starts from %s", (board, chosen, edition) => {
    vi.stubGlobal("navigator", { languages: ["de-DE"] });
    expect(finished(firstDraft(board, chosen))).toEqual(townOf(edition));
  });

  test("keeps the edition’s short names on the tiles", () => {
    const town = finished(firstDraft("de", null));
    const tiles = (board: Board) => DEEDS.map((deed) => tileName(deed, board));
    expect(tiles(town)).toEqual(tiles("de"));
  });

  test("gets a stored town back as it was", () => {
    vi.stubGlobal("navigator", { languages: ["de-DE"] });
    const town = { ...BLANK, spaces: NAMED };
    expect(finished(firstDraft(town, town))).toEqual(town);
  });
});

test.each(["New Street", "{0}", "$5", "=A1", "007", '"Old" Road', "<b>Bold</b>", "🏠".repeat(40)])(
  "%s is a name like any other",
  (name) => {
    expect(read([name, ...STREETS.slice(1)].join("\n")).spaces).toEqual({ ...NAMED, 1: name });
  },
);

test("numbers that are part of every name stay", () => {
  expect(read(lines((_, at) => `Pier ${at + 1}`)).spaces[39]).toBe("Pier 22");
  expect(read(lines((_, at) => `${at + 1}th Street`)).spaces[39]).toBe("22th Street");
  expect(read(lines((_, at) => `${at + 1} Avenue`)).spaces[39]).toBe("22 Avenue");
});

test.each(["Springfield", "Springfield\n", "# Springfield", "Springfield:"])(
  "the title %j names the town, and is pointed out",
  (title) => {
    expect(read(`${title}\n${PLAIN}`)).toMatchObject({ name: "Springfield", spaces: NAMED });
    expect(refusal(`${title}\n${PLAIN}`)).toMatch(/Springfield:?” on line 1 is left out/);
  },
);

const SHORT = STREETS.slice(1);

test.each([
  [`Name\n${SHORT.join("\n")}`, "21 names are marked"],
  [`Springfield\n${lines((name) => `${name};60`, SHORT)}`, "“Springfield”: Is this a title?"],
  [`Springfield\n\n${SHORT.join("\n")}`, "“Springfield”: Is this a title?"],
  [
    `\n${SHORT.join("\n")}`,
    "21 names are marked, from line 2 to line 22. A list has 22, 28 or 40: add 1 to make 22.",
  ],
  [lines((name, at) => `${london(at)};${at ? name : ""}`), "Column B is a guess"],
  [`${PLAIN}\nA\nB`, "tap 2 away to make 22"],
  [`${PLAIN}\nElm Row`, "Line 23, “Elm Row”: Line 9 has this name too."],
  [lines((_, at) => `${at + 1} Avenue`), "Do they belong to the names?"],
  [PLAIN.replace("Elm Row", "25-May"), "Line 9, “25-May”: A spreadsheet took this for a date."],
  [lines((name, at) => `${name},${PRICES[at]}`), "Line 3, “The Angel”: A comma may have cut"],
  [
    `Name\n\n${PLAIN.replace("Elm Row", "x".repeat(41))}`,
    `Line 11, “${"x".repeat(24)}…”: This name has 41 characters, and the most is 40.`,
  ],
  [`${PLAIN}\u0007`, "Line 22, “Castle Green\u0007”: A name must be plain text."],
  [`currency;euros\n${lines((name) => `${name};60`)}`, "Line 1, “euros”: A currency is a code"],
  [" \n", "There are no names in this."],
  [`no,name,price\n${lines((_, at) => `${at + 1},,60`)}`, "Tap the column or the cells"],
  ["Name", "There are no names in this."],
  ["x\n".repeat(501), "far longer"],
  ["x".repeat(50_001), "far longer"],
])("a doubt or a near miss says where and why (%#)", (text, message) => {
  expect(refusal(text)).toContain(message);
  expect(paste(text).text).toBe(text);
});

describe("JSON", () => {
  const town = { name: "Our town", currency: "EUR", spaces: { 39: "Mill Lane" } };
  const json = JSON.stringify(town);

  test.each([json, `"board": ${json},`, `{"format": 1, "board": ${json}}`])("%s", (text) => {
    expect(read(text, { ...BLANK, spaces: NAMED })).toEqual(town);
  });

  test("an edition’s id gives its names", () => {
    expect(read('{"board": "uk"}')).toMatchObject({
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
