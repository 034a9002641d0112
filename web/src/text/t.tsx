import { IntlMessageFormat } from "intl-messageformat";
import type { ComponentChild, ComponentChildren } from "preact";
import type { Arguments } from "./keys";
import { language } from "./language";
import { unpack } from "./packed";

export type Key = keyof Arguments;
/** The keys of the messages that take no arguments. */
export type PlainKey = { [K in Key]: [Arguments[K]] extends [never] ? K : never }[Key];
type Given<K extends Key, Value> = [Arguments[K]] extends [never]
  ? []
  : [args: Record<Arguments[K], Value>];

const formats = new WeakMap<object, IntlMessageFormat>();

/** A message's text and arguments, in order. Null if this release has no such message. */
export function format(
  key: string,
  args?: Record<string, ComponentChild>,
): ComponentChild[] | null {
  const { messages, locale } = language.value;
  if (!Object.hasOwn(messages, key)) return null;
  const message = messages[key];
  if (typeof message === "string") return [message];
  const known = formats.get(message) ?? new IntlMessageFormat(unpack(message), locale);
  formats.set(message, known);
  return [known.format(args)].flat();
}

/** A message as text. Pass a person's name through `isolated`. */
export function t<K extends Key>(key: K, ...[args]: Given<K, string | number>): string {
  return format(key, args)?.join("") ?? key;
}

/** A message whose arguments may be elements, such as a name in `<bdi>`. */
export function tx<K extends Key>(key: K, ...[args]: Given<K, ComponentChild>): ComponentChildren {
  return format(key, args) ?? key;
}

/** Keeps a right-to-left name from reordering the sentence around it. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

/** "A, B and C". */
export function listed(items: string[]): string {
  const { tag, locale } = language.value;
  // The catalogue's English has no comma before "and".
  return new Intl.ListFormat(tag === "en" ? "en-GB" : locale).format(items);
}

/** For a name that is lower case within a sentence, where it stands alone. */
export function capital(text: string): string {
  return text.charAt(0).toLocaleUpperCase(language.value.locale) + text.slice(1);
}
