import { language } from "../text/language";

export function dayText(seconds: number): string {
  const date = new Date(seconds * 1000);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString(language.value.locale, {
    day: "numeric",
    month: "short",
    year,
  });
}

export function Day({ seconds }: { seconds: number }) {
  return <time dateTime={new Date(seconds * 1000).toISOString()}>{dayText(seconds)}</time>;
}
