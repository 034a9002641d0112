import { effect, signal } from "@preact/signals";

export interface Prefs {
  theme: "system" | "light" | "dark";
  currency: "$" | "£" | "€" | "M";
  sound: boolean;
}

const VERSION = 1;
const DEFAULTS: Prefs = { theme: "system", currency: "$", sound: true };

/** Storage can be full or forbidden, and the game must go on without it. */
export function readStored<T>(key: string): T | null {
  try {
    const stored = JSON.parse(localStorage.getItem(`passgo:${key}`) ?? "null");
    return stored?.version === VERSION ? stored.value : null;
  } catch {
    return null;
  }
}

export function store(key: string, value: unknown): void {
  try {
    if (value === null) localStorage.removeItem(`passgo:${key}`);
    else localStorage.setItem(`passgo:${key}`, JSON.stringify({ version: VERSION, value }));
  } catch {}
}

export const prefs = signal<Prefs>({ ...DEFAULTS, ...readStored<Prefs>("prefs") });

export function prefer(change: Partial<Prefs>): void {
  prefs.value = { ...prefs.value, ...change };
  store("prefs", prefs.value);
}

export function followTheme(): void {
  effect(() => {
    document.documentElement.dataset.theme = prefs.value.theme;
  });
}
