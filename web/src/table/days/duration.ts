import { language } from "../../text/language";

const HOUR = 3_600_000;

/** In whole days from two days up, then in hours, and in minutes at the last. */
export function durationText(ms: number): string {
  const [unit, size] =
    ms >= 47.5 * HOUR ? ["day", 24 * HOUR] : ms >= HOUR ? ["hour", HOUR] : ["minute", 60_000];
  const format = { style: "unit", unit, unitDisplay: "long" } as const;
  return new Intl.NumberFormat(language.value.locale, format).format(Math.round(ms / size));
}
