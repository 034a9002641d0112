/** Finds what a stylesheet or script uses that one of the oldest browsers lacks, by MDN's data. */

import data from "@mdn/browser-compat-data" with { type: "json" };
import type { BrowserName, Identifier } from "@mdn/browser-compat-data";
import { generate, parse, walk } from "css-tree";
import { type ESTree, parseSync, Visitor } from "vite";
import { OLDEST_BROWSERS } from "./browsers.ts";

function feature(path: string): Identifier | undefined {
  const root = data as unknown as Identifier | undefined;
  return path
    .split(".")
    .reduce((at, key) => (at && Object.hasOwn(at, key) ? at[key] : undefined), root);
}

function children(path: string): string[] {
  const keys = Object.keys(feature(path) ?? {});
  return keys.filter((key) => key !== "__compat").map((key) => `${path}.${key}`);
}

function atMost(version: string, limit: string): boolean {
  return version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;
}

/** `prefixes` are those that the same stylesheet also spells it with. */
function isLacking(path: string, prefixes: string[] = []): boolean {
  const support = feature(path)?.__compat?.support;
  if (!support) return false;
  return Object.entries(OLDEST_BROWSERS).some(([browser, oldest]) => {
    const ranges = support[(browser === "ios" ? "safari_ios" : browser) as BrowserName] ?? [];
    return ![ranges]
      .flat()
      .some(
        ({ version_added: added, version_removed: removed, prefix, alternative_name, flags }) =>
          added &&
          atMost(added, oldest) &&
          !(removed && atMost(removed, oldest)) &&
          (!prefix || prefixes.includes(prefix)) &&
          !alternative_name &&
          !flags,
      );
  });
}

const UNITS: [RegExp, string][] = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^lv/, "viewport_percentage_units_large"],
];
const FUNCTION_KINDS = ["css.types", ...children("css.types")];

export function lackingInCss(css: string): string[] {
  const found = new Set<string>();
  const note = (path: string, prefixes?: string[]) => {
    if (isLacking(path, prefixes)) found.add(path);
  };
  const setOnBackdrop = new Set<string>();
  const readOnBackdrop = new Set<string>();

  walk(parse(css, { parseCustomProperty: true }), function (node) {
    const onBackdrop = () => this.rule && generate(this.rule.prelude).includes("::backdrop");
    switch (node.type) {
      case "Atrule":
        return note(`css.at-rules.${node.name}`);
      case "Feature":
        return note(`css.at-rules.${this.atrule?.name}.${node.name}`);
      case "PseudoClassSelector":
      case "PseudoElementSelector":
        return note(`css.selectors.${node.name}`);
      case "NestingSelector":
        return note("css.selectors.nesting");
      case "Declaration": {
        const prefixes = ["-webkit-", "-moz-"].filter((one) => css.includes(one + node.property));
        if (onBackdrop()) setOnBackdrop.add(node.property);
        return note(`css.properties.${node.property}`, prefixes);
      }
      case "Identifier":
        if (this.function?.name === "var" && onBackdrop()) readOnBackdrop.add(node.name);
        if (!this.function) note(`css.properties.${this.declaration?.property}.${node.name}`);
        return;
      case "Function":
        for (const kind of FUNCTION_KINDS) note(`${kind}.${node.name}`);
        return;
      case "Dimension":
        return note(
          `css.types.length.${UNITS.find(([unit]) => unit.test(node.unit))?.[1] ?? node.unit}`,
        );
    }
  });
  if ([...readOnBackdrop].some((name) => !setOnBackdrop.has(name))) {
    note("css.selectors.backdrop.inherit_from_originating_element");
  }
  return [...found].sort();
}

const CLASSES = ["api", "javascript.builtins", "javascript.builtins.Intl"].flatMap(children);
const GLOBAL_OBJECTS = new Map(
  ["document", "navigator", "window", "history", "location", "crypto", "performance"].map(
    (name) => [name, name[0].toUpperCase() + name.slice(1)],
  ),
);

/**
 * A script has no types, so a method counts only if the scripts define none of that name, and no
 * class has one in all of the browsers.
 */
export function lackingInScripts(scripts: string[]): string[] {
  const found = new Set<string>();
  const note = (...paths: string[]) => {
    const known = paths.filter((path) => feature(path)?.__compat);
    if (known.length && known.every((path) => isLacking(path))) found.add(known[0]);
  };
  const noteGlobal = (name: string) =>
    note(`api.${name}`, `api.Window.${name}`, `javascript.builtins.${name}`);
  const called = new Set<string>();
  const defined = new Set<string>();
  const define = (name: ESTree.Node) => {
    if (name.type === "Identifier") defined.add(name.name);
  };

  const visitor = new Visitor({
    Property: ({ key }) => define(key),
    PropertyDefinition: ({ key }) => define(key),
    MethodDefinition: ({ key }) => define(key),
    AssignmentExpression({ left }) {
      if (left.type === "MemberExpression") define(left.property);
    },
    NewExpression({ callee }) {
      if (callee.type === "Identifier") noteGlobal(callee.name);
    },
    CallExpression({ callee }) {
      if (callee.type === "Identifier") noteGlobal(callee.name);
      if (callee.type === "MemberExpression" && callee.property.type === "Identifier") {
        called.add(callee.property.name);
      }
    },
    MemberExpression({ object, property, computed }) {
      if (computed || object.type !== "Identifier" || property.type !== "Identifier") return;
      const member = `${GLOBAL_OBJECTS.get(object.name) ?? object.name}.${property.name}`;
      note(`api.${member}`, `api.${member}_static`, `javascript.builtins.${member}`);
      if (/^[A-Z]/.test(object.name)) noteGlobal(object.name);
    },
  });
  for (const script of scripts) visitor.visit(parseSync("script.js", script).program);
  for (const method of called)
    if (!defined.has(method)) note(...CLASSES.map((owner) => `${owner}.${method}`));
  return [...found].sort();
}
