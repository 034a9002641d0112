import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { watchFonts } from "../lib/fit";
import { board } from "../text/board";
import { language } from "../text/language";

/** Narrower than this, the letters are hard to read. */
const NARROWEST = 0.68;
const MOST_LINES = 2;
/** The height of a tile's number, with its margin. */
const FIGURE_LINES = 1.2;

/** Narrows each tile's name to its tile, and hides one that would not fit even so. */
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
  const names = [...root.querySelectorAll<HTMLElement>(".face .tile-name")];
  // All are measured before any is changed, since each change would cost a layout.
  const scalesWith = (whiteSpace: string) => {
    for (const name of names) name.style.whiteSpace = whiteSpace;
    return names.map(scaleOf);
  };
  const [wrapped, single] = [scalesWith(""), scalesWith("nowrap")];
  names.forEach((name, at) => {
    name.style.whiteSpace = wrapped[at] ? "" : "nowrap";
    name.style.scale = `${wrapped[at] || single[at]} 1`;
  });
}

/** 0 for a name that does not fit. */
function scaleOf(name: HTMLElement): number {
  const face = name.parentElement as HTMLElement;
  const line = Number.parseFloat(getComputedStyle(name).lineHeight);
  const scale = Math.min(1, (face.clientWidth - 3) / Math.max(name.offsetWidth, name.scrollWidth));
  const room = Math.min(MOST_LINES + 0.5, face.clientHeight / line - FIGURE_LINES);
  return scale >= NARROWEST && name.offsetHeight <= line * room ? scale : 0;
}
