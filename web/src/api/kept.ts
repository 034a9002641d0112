import { signal } from "@preact/signals";
import { readStored, store } from "../lib/prefs";
import type { Kept } from "../protocol/messages";
import { ask, me } from "./http";

const KEYS = ["board", "town", "settings"] as const;

const readAll = (): Kept => Object.fromEntries(KEYS.map((key) => [key, readStored(key)]));
const own = signal(readAll());

/** A host's choice. The server keeps a copy, since Safari clears the browser's after a week. */
export function kept<T>(key: keyof Kept): T | null {
  return (own.value[key] ?? me.value?.kept?.[key] ?? null) as T | null;
}

export function keep(choices: Kept): void {
  own.value = { ...own.value, ...choices };
  for (const [key, value] of Object.entries(choices)) store(key, value);
  sendKept();
}

/** Bring the server's copy up to date. If that fails, the next visit tries again. */
export function sendKept(): void {
  const all = Object.fromEntries(KEYS.map((key) => [key, kept(key)]));
  const differs = (key: keyof Kept) =>
    JSON.stringify(all[key]) !== JSON.stringify(me.value?.kept?.[key] ?? null);
  if (!me.value || !KEYS.some(differs)) return;
  me.value = { ...me.value, kept: all };
  ask("PUT", "/api/me/kept", all).catch(() => {});
}

export function forgetKept(): void {
  for (const key of KEYS) store(key, null);
  own.value = {};
}
