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
  send();
}

/** Sends choices that were never sent. If the server lacks ones that were, they have been deleted. */
export function sendUnsent(): void {
  const any = KEYS.some((key) => own.value[key]);
  if (any && !readStored("kept-sent") && me.value?.kept === null) send();
}

function send(): void {
  const all = Object.fromEntries(KEYS.map((key) => [key, kept(key)]));
  if (me.value) me.value = { ...me.value, kept: all };
  ask("PUT", "/api/me/kept", all).then(
    () => store("kept-sent", true),
    () => {},
  );
}

export function forgetKept(): void {
  for (const key of KEYS) store(key, null);
  own.value = {};
}
