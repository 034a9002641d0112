import { readStored, store } from "../lib/prefs";
import type { Beat, GameView } from "../protocol/messages";

const KEPT_ROOMS = 40;

/** What this browser saw of a game with its own eyes, to hold the server to afterwards. */
export interface Witnessed {
  code: string;
  fingerprint: string;
  text: string;
  /** Whether the server took the text, and the seat for which it then counted. */
  taken: boolean;
  seat: number | null;
  /** Throws by their number. */
  throws: Record<number, [number, number]>;
  /** The cards drawn up to `step`, which is as far as this browser missed nothing. */
  cards: Record<"chance" | "chest", string[]>;
  step: number;
  /** The deeds dealt to each seat, if this browser saw a deal. */
  hands?: number[][];
}

/** For a browser that stores nothing. */
let remembered: Witnessed | undefined;

export function witnessed(code: string): Witnessed | undefined {
  const stored = readStored<Witnessed>(`seen:${code}`);
  return stored ?? (remembered?.code === code ? remembered : undefined);
}

export function amend(code: string, change: (seen: Witnessed) => void): void {
  const seen = witnessed(code);
  if (!seen) return;
  change(seen);
  remembered = seen;
  store(`seen:${code}`, seen);
}

/** Note a lobby's fingerprint, and only then make the text that goes into its seed. */
export function seeFingerprint(code: string, fingerprint: string): Witnessed {
  const known = witnessed(code);
  if (known) return known;
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const text = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const cards = { chance: [], chest: [] };
  remembered = { code, fingerprint, text, taken: false, seat: null, throws: {}, cards, step: 0 };
  store(`seen:${code}`, remembered);
  const codes = [code, ...(readStored<string[]>("seen") ?? [])];
  for (const old of codes.splice(KEPT_ROOMS)) store(`seen:${old}`, null);
  store("seen", codes);
  return remembered;
}

/** `from` is the step that this socket last saw. */
export function seePlay(code: string, from: number, game: GameView, beats: Beat[]): void {
  const events = beats.flatMap(({ event }) => event ?? []);
  if (!events.length && from === game.step) return;
  amend(code, (seen) => {
    const throws = events.filter((event) => event.event === "threw");
    throws.forEach(({ dice }, at) => {
      seen.throws[game.thrown - throws.length + at] ??= dice;
    });
    const hands = events.filter((event) => event.event === "dealt").map(({ deeds }) => deeds);
    if (hands.length) seen.hands ??= hands;
    if (from !== seen.step || game.step <= from) return;
    seen.step = game.step;
    for (const event of events) {
      if (event.event === "card_drawn") seen.cards[event.deck].push(event.card);
    }
  });
}
