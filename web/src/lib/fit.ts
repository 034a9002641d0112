import { useLayoutEffect, useRef } from "preact/hooks";

const STEPS = [1, 2, 3, 4];

/**
 * Takes the style sheet's steps to save room, as few as it needs, until no `.fits` in the element
 * overflows. `data-fit` lists those taken. `frame` is an ancestor whose size they do not change.
 */
export function useFit<Box extends HTMLElement>(frame: string) {
  const box = useRef<Box>(null);
  useLayoutEffect(() => {
    const root = box.current;
    if (!root) return;
    const refit = () => fit(root);
    const [changes, sizes] = [new MutationObserver(refit), new ResizeObserver(refit)];
    changes.observe(root, { childList: true, characterData: true, subtree: true });
    sizes.observe(root.closest(frame) ?? root);
    const ignoreFonts = watchFonts(refit);
    refit();
    return () => {
      changes.disconnect();
      sizes.disconnect();
      ignoreFonts();
    };
  }, []);
  return box;
}

/** Calls back when a font comes or fails, since text then changes width. Gives a way to stop. */
export function watchFonts(changed: () => void): () => void {
  let watching = true;
  const tell = () => watching && changed();
  // Chrome may load the fonts anew after a resize, and only this event tells of that.
  document.fonts.addEventListener("loadingdone", tell);
  // Safari never sends it, so each font is asked as well.
  document.fonts.forEach((face) => {
    if (face.status !== "loaded") face.loaded.then(tell, tell);
  });
  return () => {
    watching = false;
    document.fonts.removeEventListener("loadingdone", tell);
  };
}

function fit(root: HTMLElement): void {
  const parts = [...root.querySelectorAll(".fits")];
  if (root.dataset.fit) root.dataset.fit = "";
  for (const step of STEPS) {
    if (!parts.some(overflows)) return;
    root.dataset.fit = STEPS.slice(0, step).join(" ");
  }
}

function overflows(part: Element): boolean {
  return part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
}
