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

/** Keeps a right-to-left name from reordering the sentence around it. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

export function listed(items: string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}
