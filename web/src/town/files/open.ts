import { t } from "../../text/t";
import type { Grid } from "./grid";
import { Unreadable } from "./unreadable";

export const LARGEST_FILE = 4 * 2 ** 20;
/** The encodings that the bytes alone cannot prove, so that the host may choose another. */
export const LEGACY = ["windows-1252", "windows-1250", "windows-1251", "macintosh"] as const;
const UNICODE = ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be"];
/** Where the browser's name for an encoding differs from the detector's. */
const LABELS: Record<string, string> = {
  "utf-8-sig": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  macroman: "macintosh",
};

export interface TextFile {
  bytes: Uint8Array;
  encoding: string;
}

export const textOf = ({ bytes, encoding }: TextFile) => new TextDecoder(encoding).decode(bytes);

export const isGuessed = (file?: TextFile): file is TextFile =>
  !!file && !file.encoding.startsWith("utf") && file.bytes.some((byte) => byte > 127);

/** A workbook's sheets, or a text file. The libraries are large, so each is fetched when needed. */
export async function openFile(file: Blob): Promise<Grid[] | TextFile> {
  if (file.size > LARGEST_FILE) {
    throw new Unreadable(t("town.large_file", { most: LARGEST_FILE / 2 ** 20 }));
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = await file.slice(0, 64).text();
  if (start.startsWith("PK\x03")) return (await import("./workbook")).sheetsOf(bytes);

  const { detect } = await import("jschardet");
  const found = detect(bytes, { detectEncodings: [...UNICODE, ...LEGACY] }).encoding?.toLowerCase();
  if (!found || /^\{\\rtf|^\s*<(\?xml|!doctype|html)/i.test(start)) {
    throw new Unreadable(t("town.unknown_file"));
  }
  return { bytes, encoding: LABELS[found] ?? found };
}
