import { isolated, t } from "../../text/t";
import type { Cell } from "./grid";

/** A list or file that gives no board. The message is for the host. */
export class Unreadable extends Error {}

const QUOTED_LENGTH = 24;

/** A cell as a message's arguments. */
export function quoted({ line, text }: Cell): { line: number; text: string } {
  const letters = [...text];
  const start = letters.slice(0, QUOTED_LENGTH).join("");
  return { line, text: isolated(letters.length > QUOTED_LENGTH ? `${start}…` : start) };
}

export const atCell = (cell: Cell, cause: string) => t("town.at_line", { ...quoted(cell), cause });
