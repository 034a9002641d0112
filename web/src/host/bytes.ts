import { language } from "../text/language";

const UNITS = ["kilobyte", "megabyte", "gigabyte", "terabyte"];

export function bytesText(bytes: number): string {
  const power = Math.min(UNITS.length, Math.max(1, Math.floor(Math.log10(bytes) / 3)));
  const format = { style: "unit", unit: UNITS[power - 1], maximumSignificantDigits: 2 } as const;
  return (bytes / 1000 ** power).toLocaleString(language.value.locale, format);
}
