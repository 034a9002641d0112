import { language } from "../text/language";
import type { Choices } from "../ui/fields";

const COMMON = ["USD", "EUR", "GBP", "CHF", "CAD", "AUD"];

/** The browser's currencies by name, after the common ones. A file may bring one that it lacks. */
export function currencyChoices(current: string): Choices<string> {
  const { locale } = language.value;
  const names = new Intl.DisplayNames(locale, { type: "currency" });
  const choice = (code: string) => [code, `${names.of(code)} (${code})`] as const;
  const others = [...new Set([...Intl.supportedValuesOf("currency"), current])]
    // A currency that is no longer used has its years in its name.
    .filter(
      (code) => !COMMON.includes(code) && (code === current || !/\d{4}/.test(choice(code)[1])),
    )
    .map(choice)
    .sort(([, a], [, b]) => a.localeCompare(b, locale));
  return [...COMMON.map(choice), ...others];
}

/** Unlike `money`, this ignores the reader's own sign: it shows what the others will see. */
export function priceIn(currency: string): (amount: number) => string {
  return new Intl.NumberFormat(language.value.locale, {
    style: "currency",
    currency,
    currencyDisplay: "narrowSymbol",
    minimumFractionDigits: 0,
    maximumFractionDigits: 0,
  }).format;
}
