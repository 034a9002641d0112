import { signal } from "@preact/signals";

const SHOWN_MS = 5000;

export const toasted = signal("");
let timer: ReturnType<typeof setTimeout>;

export function toast(text: string): void {
  toasted.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => {
    toasted.value = "";
  }, SHOWN_MS);
}
