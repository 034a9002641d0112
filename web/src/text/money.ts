import { computed } from "@preact/signals";
import { prefs } from "../lib/prefs";
import { board, currencyOf } from "./board";
import { language } from "./language";

function formatter(useGrouping: false | undefined) {
  return computed(
    () =>
      new Intl.NumberFormat(language.value.locale, {
        style: "currency",
        currency: currencyOf(board.value),
        currencyDisplay: "narrowSymbol",
        minimumFractionDigits: 0,
        maximumFractionDigits: 0,
        useGrouping,
      }),
  );
}

const grouped = formatter(undefined);
const ungrouped = formatter(false);

/** The reader's own sign wins over the board's. */
function spelled({ type, value }: Intl.NumberFormatPart): string {
  if (type === "currency") return prefs.value.sign ?? value;
  return type === "minusSign" ? "−" : value;
}

export function money(amount: number): string {
  return grouped.value.formatToParts(amount).map(spelled).join("");
}

/** With no separator or space, to fit a tile. */
export function tightMoney(amount: number): string {
  return ungrouped.value.formatToParts(amount).map(spelled).join("").replace(/\s/g, "");
}

/** Such as "4.4", "2000", "12k" or "1.2M". Intl's own short forms are words in some languages. */
export function shortNumber(value: number): string {
  const [unit, mark] = value >= 999_500 ? [1e6, "M"] : value >= 10_000 ? [1e3, "k"] : [1, ""];
  const maximumFractionDigits = value / unit < (mark ? 10 : 100) ? 1 : 0;
  const digits = { useGrouping: false, maximumFractionDigits };
  return (value / unit).toLocaleString(language.value.locale, digits) + mark;
}

export function shortMoney(amount: number): string {
  return tightMoney(1).replace(shortNumber(1), shortNumber(amount));
}

export function signed(amount: number): string {
  return `${amount > 0 ? "+" : ""}${money(amount)}`;
}

/** For a field: the sign, and whether the reader writes it after the number. */
export function currencySign(): { sign: string; after: boolean } {
  const parts = grouped.value.formatToParts(1);
  const at = parts.findIndex(({ type }) => type === "currency");
  return { sign: spelled(parts[at]), after: at > 0 };
}

/** A share of 1, such as "45%" or "45 %". */
export function percent(share: number): string {
  return share.toLocaleString(language.value.locale, { style: "percent" });
}

/** For a game that is still open, where neither 0% nor 100% would be true. */
export function openChance(chance: number): string {
  if (chance < 0.005) return `<${percent(0.01)}`;
  return chance >= 0.995 ? `>${percent(0.99)}` : percent(chance);
}

/** A change in the chance of winning, such as "+4" or "−0.6". */
export function points(change: number): string {
  const maximumFractionDigits = Math.abs(change) < 0.095 ? 1 : 0;
  const digits = { maximumFractionDigits, signDisplay: "exceptZero" } as const;
  return (change * 100).toLocaleString(language.value.locale, digits).replace("-", "−");
}

/** A whole amount as people type it, in any of the usual ways, or null. */
export function readAmount(typed: string): number | null {
  const sign = currencySign().sign.normalize("NFKC").toUpperCase();
  const bare = typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(sign, "$")
    .replace(currencyOf(board.value), "$")
    .trim()
    .replace(/^[\p{Sc}M]\s*|\s*[\p{Sc}M]$/u, "")
    .replace(/[.,](00|-)$/, "");
  if (!/^(\d{1,9}|\d{1,3}([,.'’ ]\d{3}){1,2})$/.test(bare)) return null;
  return Number(bare.replace(/\D/g, ""));
}
