import { useLayoutEffect } from "preact/hooks";

/** Marks the first control that matches with `data-pointed`, also one that comes later. */
export function usePointer(target: string | undefined): void {
  useLayoutEffect(() => {
    if (!target) return;
    let marked: Element | null = null;
    const mark = () => {
      const found = document.querySelector(target);
      if (found === marked) return;
      marked?.removeAttribute("data-pointed");
      marked = found;
      found?.setAttribute("data-pointed", "");
      found?.scrollIntoView({ block: "nearest" });
    };
    const changes = new MutationObserver(mark);
    changes.observe(document.body, { childList: true, subtree: true });
    mark();
    return () => {
      changes.disconnect();
      marked?.removeAttribute("data-pointed");
    };
  }, [target]);
}
