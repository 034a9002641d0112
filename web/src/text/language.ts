import LANGUAGES, { type Messages } from "virtual:languages";
import { signal } from "@preact/signals";
import { prefer, prefs } from "../lib/prefs";

const FALLBACK = "en";

interface Language {
  tag: string;
  /** The tag with the reader's region, for numbers. */
  locale: string;
  messages: Messages;
}

export const language = signal<Language>({ tag: FALLBACK, locale: FALLBACK, messages: {} });

/** Each language's tag, and its name for itself. */
export const OFFERED_LANGUAGES = Object.entries(LANGUAGES)
  .map(([tag, { name }]) => [tag, name] as const)
  .filter(([, name]) => name);

const primary = (tag: string) => tag.split("-")[0].toLowerCase();
const isKnown = (tag: string | null): tag is string => Object.hasOwn(LANGUAGES, tag ?? "");

/** The reader's choice, or else the first of the browser's languages that there is. */
export function pickLanguage(chosen: string | null, browser: readonly string[]) {
  const tag =
    [chosen, ...browser.flatMap((each) => [each, primary(each)])].find(isKnown) ?? FALLBACK;
  return {
    tag,
    locale: browser.find((each) => primary(each) === tag && isWellFormed(each)) ?? tag,
  };
}

/** Some systems report tags such as "en-US@posix", on which `Intl` throws. */
function isWellFormed(tag: string): boolean {
  try {
    return Intl.getCanonicalLocales(tag).length > 0;
  } catch {
    return false;
  }
}

export const wantedLanguage = () => pickLanguage(prefs.peek().language, navigator.languages);

let wantsExtra = false;

export async function loadLanguage(): Promise<void> {
  const { tag, locale } = wantedLanguage();
  const { main, extra } = LANGUAGES[tag];
  const files = await Promise.all(wantsExtra ? [main(), extra()] : [main()]);
  const had = language.peek().tag === tag ? language.peek().messages : {};
  const messages = Object.assign({}, had, ...files.map((file) => file.default));
  // A later choice may have overtaken this one.
  if (wantedLanguage().tag === tag) language.value = { tag, locale, messages };
}

/** Adds the messages that a game does not need, which the first visit leaves out. */
export function loadExtraMessages(): Promise<void> {
  wantsExtra = true;
  return loadLanguage();
}

/** Rejects if its catalogue cannot be fetched, and then nothing has changed. */
export async function chooseLanguage(tag: string): Promise<void> {
  const before = prefs.peek().language;
  prefer({ language: tag });
  await loadLanguage().catch((error) => {
    prefer({ language: before });
    throw error;
  });
}
