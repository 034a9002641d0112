import { computed, signal } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { keepAwake } from "./wakeLock";

function matches(query: string) {
  const list = matchMedia(query);
  const matched = signal(list.matches);
  list.addEventListener("change", () => {
    matched.value = list.matches;
  });
  return matched;
}

const sideways = matches("(min-aspect-ratio: 6/5)");
const roomy = matches("(min-width: 60em) and (min-height: 37.5em)");
const spacious = matches("(min-width: 70em)");

/** Whether a TV's layout fits. Many TVs report 960×540. */
export const tvSized = matches(
  "(min-aspect-ratio: 6/5) and (min-width: 58em) and (min-height: 28em)",
);
/** Whether this page is a room's big screen. */
export const onTv = signal(false);

/** `wide` is a desktop, `tall` anything upright, and `short` a phone on its side. */
export const layout = computed(() => {
  if (onTv.value) return "tv";
  return sideways.value ? (roomy.value ? "wide" : "short") : "tall";
});
/** Whether the trade editor fits in the middle of the board. */
export const largeStage = computed(() => layout.value === "wide" && spacious.value);
export const reducedMotion = matches("(prefers-reduced-motion: reduce)");

export function useTitle(title: string): void {
  // A hidden tab runs ordinary effects late, and that is when the title matters.
  useLayoutEffect(() => {
    document.title = title ? `${title} · Pass Go` : "Pass Go";
  }, [title]);
}

export function useWakeLock(wanted: boolean): void {
  useEffect(() => (wanted ? keepAwake() : undefined), [wanted]);
}
