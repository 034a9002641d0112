import { DEFAULT_BOARD } from "../../protocol/facts";
import { t } from "../../text/t";
import { townOf } from "../names";
import { looksLikeJson, readJson } from "./json";
import { LONGEST_LIST, readList } from "./list";
import { textOf } from "./table";
import { Unreadable } from "./unreadable";
import { type Sheet, sheetsOf } from "./workbook";

export const LARGEST_FILE = 4 * 2 ** 20;

/** A file as text for `readList`, so that a near miss can be mended in place. Throws `Unreadable`. */
export async function openList(file: Blob): Promise<string> {
  if (file.size > LARGEST_FILE) {
    throw new Unreadable(t("town.large_file", { most: LARGEST_FILE / 2 ** 20 }));
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const zipped = bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
  const text = zipped ? bestSheet(bytes) : decoded(bytes);
  if (/\0|^%PDF|^\{\\rtf|^\s*<(\?xml|!doctype|html)/i.test(text)) {
    throw new Unreadable(t("town.unknown_file"));
  }
  if (!text.trim()) throw new Unreadable(t("town.no_names"));
  if (text.length <= LONGEST_LIST) return text;
  // Of a long record, only the board is wanted.
  if (looksLikeJson(text)) return JSON.stringify(readJson(text), null, 2);
  throw new Unreadable(t("town.long_list"));
}

function decoded(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const decode = (encoding: string) => new TextDecoder(encoding).decode(bytes);
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return decode("utf-16le");
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return decode("utf-16be");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return decode("windows-1252");
  }
}

/** The first sheet that is a list, or else the fullest, whose message will say what is wrong. */
function bestSheet(bytes: Uint8Array): string {
  let sheets: Sheet[];
  try {
    sheets = sheetsOf(bytes);
  } catch (error) {
    throw error instanceof Unreadable ? error : new Unreadable(t("town.unknown_file"));
  }
  const sizeOf = (sheet: Sheet) => sheet.flat().reduce((sum, { length }) => sum + length, 0);
  const texts = sheets.filter((sheet) => sizeOf(sheet) <= LONGEST_LIST).map(textOf);
  if (sheets.length && !texts.length) throw new Unreadable(t("town.long_list"));
  return texts.find(isList) ?? texts.sort((a, b) => b.length - a.length)[0] ?? "";
}

function isList(text: string): boolean {
  try {
    readList(text, townOf(DEFAULT_BOARD));
    return true;
  } catch (error) {
    if (error instanceof Unreadable) return false;
    throw error;
  }
}
