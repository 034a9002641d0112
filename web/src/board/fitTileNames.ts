import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { watchFonts } from "../lib/fit";
import { board } from "../text/board";
import { language } from "../text/language";

/**
 * Ways to set a name, the easiest to read first: how wide its letters are, where it may break, and
 * the most lines that it may take.
 */
const SETTINGS = [
  [1, "words", 2],
  [0.9, "words", 2],
  [0.8, "words", 2],
  [0.75, "words", 2],
  [0.92, "hyphens", 2],
  [0.8, "hyphens", 2],
  [0.72, "hyphens", 2],
  [0.88, "hyphens", 3],
  [0.68, "hyphens", 3],
  // For a town's own long name. It ends in an ellipsis, so it always fits.
  [0.78, "anywhere", 2],
] as const;

/** Sets each deed's name in the first way that fits its tile. No name is ever left out. */
export function useFittedNames(tiles: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const root = tiles.current;
    if (!root) return;
    const refit = () => fitNames(root);
    const observer = new ResizeObserver(refit);
    observer.observe(root);
    const ignoreFonts = watchFonts(refit);
    return () => {
      observer.disconnect();
      ignoreFonts();
    };
  }, [language.value, board.value]);
}

function fitNames(root: HTMLElement): void {
  let names = [...root.querySelectorAll<HTMLElement>(".band .tile-name")];
  // All are changed before any is measured, since each measurement after a change costs a layout.
  for (const [width, breaks, lines] of SETTINGS) {
    for (const name of names) {
      name.style.setProperty("--letters", String(width));
      name.dataset.breaks = breaks;
    }
    names = names.filter((name) => overflows(name, lines));
  }
}

function overflows(name: HTMLElement, lines: number): boolean {
  const band = name.parentElement as HTMLElement;
  const line = Number.parseFloat(getComputedStyle(name).lineHeight);
  const room = Math.min(band.clientHeight, (lines + 0.5) * line);
  return name.scrollWidth > name.clientWidth || name.offsetHeight > room;
}
