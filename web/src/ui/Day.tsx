import { language } from "../text/language";

export function Day({ seconds }: { seconds: number }) {
  const date = new Date(seconds * 1000);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const text = date.toLocaleDateString(language.value.locale, {
    day: "numeric",
    month: "short",
    year,
  });
  return <time dateTime={date.toISOString()}>{text}</time>;
}
