import { useLayoutEffect } from "preact/hooks";

export const CLOSE = '.button:has([data-icon="close"])';

/** A control behind a sheet is reached by closing that. */
function wayTo(target: string): Element | null {
  const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
  const found = sheet?.querySelector(target) ?? document.querySelector(target);
  return found && sheet && !sheet.contains(found) ? sheet.querySelector(CLOSE) : found;
}

/** Marks the first control that matches with `data-pointed`, also one that comes later. */
export function usePointer(target: string | undefined): void {
  useLayoutEffect(() => {
    if (!target) return;
    let marked: Element | null = null;
    const mark = () => {
      const found = wayTo(target);
      if (found === marked) return;
      marked?.removeAttribute("data-pointed");
      marked = found;
      found?.setAttribute("data-pointed", "");
      found?.scrollIntoView({ block: "nearest" });
    };
    const changes = new MutationObserver(mark);
    changes.observe(document.body, { childList: true, subtree: true, attributeFilter: ["open"] });
    mark();
    return () => {
      changes.disconnect();
      marked?.removeAttribute("data-pointed");
    };
  }, [target]);
}
