import { prefs } from "../lib/prefs";

const grouped = new Intl.NumberFormat("en-US");

export function money(amount: number): string {
  return `${amount < 0 ? "−" : ""}${prefs.value.currency}${grouped.format(Math.abs(amount))}`;
}

export function signed(amount: number): string {
  return `${amount > 0 ? "+" : ""}${money(amount)}`;
}

/** The server writes amounts in dollars. */
export function inCurrency(text: string): string {
  return text.replace(/\$(?=\d)/g, () => prefs.value.currency);
}

/** A whole amount as people type it, or null. */
export function readAmount(typed: string): number | null {
  const bare = typed
    .normalize("NFKC")
    .trim()
    .replace(/^[$£€M]\s*|\s*[$£€M]$/i, "")
    .replace(/[.,]00$/, "");
  if (!/^(\d{1,9}|\d{1,3}([,.' ]\d{3}){1,2})$/.test(bare)) return null;
  return Number(bare.replace(/\D/g, ""));
}
