import { DEFAULT_BOARD, EDITIONS } from "../../protocol/facts";
import type { Town } from "../../protocol/messages";
import { currencyOf } from "../../text/board";
import { t } from "../../text/t";
import { DEEDS, faultOf, townOf } from "../names";
import { Unreadable } from "./unreadable";

/** A list may begin with a name such as `{0}`. */
export const looksLikeJson = (text: string) => /^\s*(\{\s*["}]|\[\s*["[{]|"board"\s*:)/.test(text);

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function parseJson(text: string): Record<string, unknown> | unknown[] {
  const trimmed = text.trim();
  try {
    return JSON.parse(/^[[{]/.test(trimmed) ? trimmed : `{${trimmed.replace(/,$/, "")}}`);
  } catch {
    throw new Unreadable(t("town.bad_json"));
  }
}

/** The board of a record, or that board by itself. */
export function townIn(parsed: Record<string, unknown>): Town {
  const given = "board" in parsed ? parsed.board : parsed;
  if (typeof given === "string" && Object.hasOwn(EDITIONS, given)) return townOf(given);
  if (!isObject(given) || !["name", "currency", "spaces"].some((key) => key in given)) {
    throw new Unreadable(t("town.no_board"));
  }
  const { name = "", currency = currencyOf(DEFAULT_BOARD), spaces = {} } = given;
  if (typeof currency !== "string" || !/^[a-z]{3}$/i.test(currency.trim())) {
    throw wrong("currency", t("town.bad_currency"));
  }
  if (!isObject(spaces)) throw wrong("spaces", t("town.bad_space"));
  const names = Object.entries(spaces).map(([deed, name]) => {
    if (!DEEDS.map(String).includes(deed)) throw wrong(`spaces.${deed}`, t("town.bad_space"));
    return [deed, nameAt(`spaces.${deed}`, name)];
  });
  return townOf({
    name: nameAt("name", name),
    currency: currency.trim().toUpperCase(),
    spaces: Object.fromEntries(names),
  });
}

function nameAt(key: string, name: unknown): string {
  const cause = typeof name === "string" ? faultOf(name) : t("town.not_text");
  if (cause) throw wrong(key, cause);
  return name as string;
}

function wrong(key: string, cause: string): Unreadable {
  return new Unreadable(t("town.at_key", { key, cause }));
}
