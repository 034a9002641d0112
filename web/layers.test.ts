import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";

/** From the bottom up. A folder imports only from earlier rows. */
const LAYERS = [
  ["protocol", "art"],
  ["lib"],
  ["text"],
  ["api"],
  ["ui"],
  ["board", "settings"],
  ["fair", "town", "notices"],
  ["game"],
  ["room"],
  ["home", "host", "lobby", "table", "rules"],
  ["tv"],
  ["practice", "replay"],
  ["learn", "puzzles", "analysis", "events"],
  ["me"],
  ["app"],
];

const SOURCE = join(import.meta.dirname, "src");
const folderOf = (path: string) => relative(SOURCE, path).split(sep)[0];
const layerOf = (folder: string) => LAYERS.findIndex((layer) => layer.includes(folder));

test("no folder imports one beside or above it", () => {
  const files = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.tsx?$/.test(name) && name.includes(sep))
    .map((name) => join(SOURCE, name));
  const wrong = files.flatMap((file) =>
    [...readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.\.\/[^"]+)"/g)]
      .map(([, path]) => join(dirname(file), path))
      .filter((path) => folderOf(path) !== ".." && folderOf(path) !== folderOf(file))
      .filter((path) => layerOf(folderOf(path)) >= layerOf(folderOf(file)))
      .map((path) => `${relative(SOURCE, file)} imports ${relative(SOURCE, path)}`),
  );
  expect(files.length).toBeGreaterThan(50);
  expect(files.filter((file) => layerOf(folderOf(file)) < 0)).toEqual([]);
  expect(wrong).toEqual([]);
});

test("no link or request forgets the path that the site may be under", () => {
  const bare = /(?:(?:href|src)=\{?(?:[^}\n(]*\? )?|fetch\()["`]\//;
  const names = readdirSync(SOURCE, { recursive: true, encoding: "utf8" });
  const sources = names.filter((name) => /\.tsx?$/.test(name));
  expect(sources.filter((name) => bare.test(readFileSync(join(SOURCE, name), "utf8")))).toEqual([]);
  expect(['href="/me"', "href={a ? `/b`", 'fetch("/")'].every((use) => bare.test(use))).toBe(true);
});

// A screen's styles stay once it has been visited, so they would restyle the other's element.
test("no two style sheets define one class", () => {
  const defined = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".css"))
    .flatMap((name) => [
      ...new Set(readFileSync(join(SOURCE, name), "utf8").match(/^\.[\w-]+(?=,$| \{$)/gm)),
    ]);
  expect(defined.length).toBeGreaterThan(100);
  expect(defined.filter((name, at) => defined.indexOf(name) !== at)).toEqual([]);
});
