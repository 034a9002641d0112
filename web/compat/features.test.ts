import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { OLDEST_BROWSERS } from "./browsers.ts";
import { lackingInCss, lackingInScripts } from "./features.ts";

const ROOT = join(import.meta.dirname, "../..");
const ASSETS = join(ROOT, "src/passgo/server/static/assets");

/** Features that the client may use though some browser lacks them. */
const HARMLESS = [
  // Only for looks, or for a device that the browser does not run on.
  "css.properties.-webkit-tap-highlight-color",
  "css.properties.cursor",
  "css.properties.forced-color-adjust",
  "css.properties.resize",
  "css.properties.scrollbar-color",
  "css.properties.scrollbar-width",
  "css.properties.text-size-adjust",
  // Only for speed.
  "css.properties.content-visibility",
  "css.properties.contain-intrinsic-height",
  // Only Chromium's forced dark mode needs these.
  "css.at-rules.container.style_queries_for_custom_properties",
  "css.at-rules.property",
  // The code that uses these works without them.
  "api.Document.moveBefore",
  "api.Navigator.vibrate",
  "api.Navigator.wakeLock",
  "javascript.builtins.Error.captureStackTrace",
  "javascript.builtins.Symbol.dispose",
  "javascript.builtins.Uint8Array.fromHex",
  "javascript.builtins.Uint8Array.toHex",
  // Only the names are the same: the client calls those of `URL` and `Notification`.
  "api.FileSystemHandle.requestPermission",
  "api.StorageAccessHandle.createObjectURL",
  "api.StorageAccessHandle.revokeObjectURL",
];

function built(suffix: string): string[] {
  const names = readdirSync(ASSETS).filter((name) => name.endsWith(suffix));
  expect(names).not.toEqual([]);
  return names.map((name) => readFileSync(join(ASSETS, name), "utf8"));
}

test("the built client needs nothing that the oldest browsers lack", { timeout: 60_000 }, () => {
  const lacking = [...lackingInCss(built(".css").join("")), ...lackingInScripts(built(".js"))];
  const harmless = (path: string) => HARMLESS.some((one) => `${path}.`.startsWith(`${one}.`));
  expect(lacking.filter((path) => !harmless(path))).toEqual([]);
});

test("they are the browsers that the manual promises", () => {
  const { chrome, firefox, safari } = OLDEST_BROWSERS;
  expect(readFileSync(join(ROOT, "docs/playing.md"), "utf8").replace(/\s+/g, " ")).toContain(
    `Chrome and Edge ${chrome}, Firefox ${firefox}, Safari ${safari}`,
  );
});

test.each([
  ["a::backdrop { color: var(--a) }", "css.selectors.backdrop.inherit_from_originating_element"],
  ["a { field-sizing: content }", "css.properties.field-sizing"],
  ["a { text-wrap: balance }", "css.properties.text-wrap.balance"],
  ["a { backdrop-filter: none }", "css.properties.backdrop-filter"],
  ["a { --a: light-dark(red, blue) }", "css.types.color.light-dark"],
  ["a { width: 2cap }", "css.types.length.cap"],
  ["a:popover-open { top: 0 }", "css.selectors.popover-open"],
  ["@starting-style { a { top: 0 } }", "css.at-rules.starting-style"],
  ["@media (scripting: none) { a { top: 0 } }", "css.at-rules.media.scripting"],
])("%s is noticed", (css, path) => {
  expect(lackingInCss(css)).toContain(path);
});

test.each([
  ["Object.groupBy(a, b)", "javascript.builtins.Object.groupBy"],
  ["a.union(b)", "javascript.builtins.Set.union"],
  ["AbortSignal.any(a)", "api.AbortSignal.any_static"],
  ["a.checkVisibility()", "api.Element.checkVisibility"],
  ["navigator.vibrate(1)", "api.Navigator.vibrate"],
  ["requestIdleCallback(a)", "api.Window.requestIdleCallback"],
  ["new CloseWatcher()", "api.CloseWatcher"],
])("%s is noticed", (script, path) => {
  expect(lackingInScripts([script])).toContain(path);
});
