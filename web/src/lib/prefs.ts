import { effect, signal } from "@preact/signals";
import type { Level } from "../protocol/messages";

export interface Prefs {
  theme: "system" | "light" | "dark";
  /** Null leaves it to the board. */
  sign: "$" | "£" | "€" | "M" | null;
  /** Null leaves it to the browser. */
  language: string | null;
  sound: boolean;
  /** Whether bots' lines, and players' reactions, are shown. */
  botLines: boolean;
  reactions: boolean;
  /** Whether a hidden tab notifies and vibrates. */
  alerts: boolean;
  /** Of the bots in "Play against bots". */
  level: Level;
  /** Whether to end each turn that has nothing to build. */
  endTurns: boolean;
  /** Whether an unrated game points out sets and houses. */
  tips: boolean;
}

const VERSION = 1;
const DEFAULTS: Prefs = {
  theme: "system",
  sign: null,
  language: null,
  sound: true,
  botLines: true,
  reactions: true,
  alerts: false,
  level: "normal",
  endTurns: false,
  tips: false,
};

/** Session storage is one tab's own. */
type Area = "localStorage" | "sessionStorage";

/** Storage can be full or forbidden, and the game must go on without it. */
export function readStored<T>(key: string, area: Area = "localStorage"): T | null {
  try {
    const stored = JSON.parse(globalThis[area].getItem(`passgo:${key}`) ?? "null");
    return stored?.version === VERSION ? stored.value : null;
  } catch {
    return null;
  }
}

export function store(key: string, value: unknown, area: Area = "localStorage"): void {
  try {
    if (value === null) globalThis[area].removeItem(`passgo:${key}`);
    else globalThis[area].setItem(`passgo:${key}`, JSON.stringify({ version: VERSION, value }));
  } catch {}
}

/** Older clients stored `currency`, which was "$" also for those who had never chosen. */
function storedPrefs(): Prefs {
  const { currency, ...stored } = readStored<Prefs & { currency?: Prefs["sign"] }>("prefs") ?? {};
  return { ...DEFAULTS, sign: currency && currency !== "$" ? currency : null, ...stored };
}

export const prefs = signal(storedPrefs());

export function prefer(change: Partial<Prefs>): void {
  prefs.value = { ...prefs.value, ...change };
  store("prefs", prefs.value);
}

export function followTheme(): void {
  effect(() => {
    document.documentElement.dataset.theme = prefs.value.theme;
  });
}
