import { t } from "../../text/t";
import { type Cell, filled } from "./grid";
import { atCell, Unreadable } from "./unreadable";

/** A saved board opens in every language, so its labels are a record's keys. */
export const LABELS = { name: "board", currency: "currency" };

/** Takes out the rows in which a saved board has its name and currency. */
export function factsIn(rows: Cell[][]): { rows: Cell[][]; name?: string; currency?: string } {
  const [nameRow, currencyRow] = [LABELS.name, LABELS.currency].map((label) =>
    rows.find((row) => filled(row).length <= 2 && filled(row)[0].text.toLowerCase() === label),
  );
  if (!currencyRow) return { rows };
  const code = filled(currencyRow).at(-1) as Cell;
  if (!/^[a-z]{3}$/i.test(code.text)) throw new Unreadable(atCell(code, t("town.bad_currency")));
  return {
    rows: rows.filter((row) => row !== currencyRow && row !== nameRow),
    name: nameRow && (filled(nameRow)[1]?.text ?? ""),
    currency: code.text.toUpperCase(),
  };
}
