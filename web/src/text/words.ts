export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `auction_shark` as "Auction shark". */
export function sentenceCase(key: string): string {
  return capital(key.replace(/_/g, " "));
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export { isolated, listed } from "./t";
