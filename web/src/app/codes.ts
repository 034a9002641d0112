/** The room code in whatever was typed or pasted: a code or a link, in any case and spacing. */
export function readCode(typed: string): string {
  const tidy = typed.normalize("NFKC").replace(/%20|[\s-]/g, "");
  const inLink = /\/room\/([^/?#]*)/i.exec(tidy);
  return (inLink?.[1] ?? tidy).toUpperCase();
}

/** Two groups of three are easier to read aloud. */
export function spellCode(code: string): string {
  return `${code.slice(0, 3)} ${code.slice(3)}`;
}
