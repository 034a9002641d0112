import { CODE_LENGTH, CODE_LETTERS } from "../protocol/facts";

const HALF = `[${CODE_LETTERS}]{${CODE_LENGTH / 2}}`;
/** An event's code is one letter longer than a room's. */
const EVENT_CODE = new RegExp(`^[${CODE_LETTERS}]{${CODE_LENGTH + 1}}$`);
const CODE = new RegExp(`\\b${HALF}[\\s-]?${HALF}[${CODE_LETTERS}]?\\b`);
const LINK = new RegExp(
  `/(room|replay|tv)/([0-9a-z]{${CODE_LENGTH}})/?(\\?[^#]*)?(#move=[0-9a-f]{32}|#\\d+)?`,
  "i",
);

/** These may name an address that the server no longer has. */
const EXACT_LINK = /\/me#key=[\w-]+|\/event\/\w+(\/\w+|#(key|player)=[\w-]+)?/;

function spaced(typed: string): string {
  return typed.normalize("NFKC").replace(/%20|\p{Cf}/gu, " ");
}

function unspaced(text: string): string {
  return text.replace(/[\s-]/g, "");
}

/** A code in any case and spacing, alone or among other words. */
export function readCode(typed: string): string {
  const text = spaced(typed).toUpperCase();
  return unspaced(CODE.exec(text)?.[0] ?? text);
}

/** The page that a typed or pasted text leads to, or null if it is blank. */
export function pageOf(typed: string): string | null {
  const exact = EXACT_LINK.exec(typed);
  if (exact) return exact[0];
  const link = LINK.exec(unspaced(spaced(typed)));
  if (!link) {
    const code = readCode(typed);
    if (EVENT_CODE.test(code)) return `/event/${code}`;
    return code ? `/room/${encodeURIComponent(code)}` : null;
  }
  const [, page, code, query = "", hash = ""] = link;
  const watch = /[?&]watch/i.test(query) ? "?watch" : "";
  return `/${page.toLowerCase()}/${code.toUpperCase()}${watch}${hash.toLowerCase()}`;
}

/** The big screen of the room or event whose code was typed, or null if it is blank. */
export function screenOf(typed: string): string | null {
  const code = readCode(typed);
  if (EVENT_CODE.test(code)) return `/event/${code}/screen`;
  return code ? `/tv/${encodeURIComponent(code)}` : null;
}

/** Two groups are easier to read aloud. */
export function spellCode(code: string): string {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}
