import type { MessageFormatElement, TYPE } from "@formatjs/icu-messageformat-parser";

const [LITERAL, ARGUMENT] = [0 as TYPE.literal, 1 as TYPE.argument];

/** A parsed message, as it is sent. Most parts are plain text or `[argument]`, to save bytes. */
export type Packed = (string | [string] | MessageFormatElement)[];

export function pack(parts: MessageFormatElement[]): Packed {
  return parts.map((part) => {
    if (part.type === LITERAL) return part.value;
    return part.type === ARGUMENT ? [part.value] : part;
  });
}

export function unpack(parts: Packed): MessageFormatElement[] {
  return parts.map((part) => {
    if (typeof part === "string") return { type: LITERAL, value: part };
    return Array.isArray(part) ? { type: ARGUMENT, value: part[0] } : part;
  });
}
