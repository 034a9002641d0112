import { useLayoutEffect } from "preact/hooks";

/**
 * Keys that work the page wherever a click has left the focus. Only a sheet keeps them, and a list
 * or choice that was reached with Tab. The actions are those of the first render.
 */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const stop = new AbortController();
    let tabbed = false;
    const onKey = (event: KeyboardEvent) => {
      if (event.key === "Tab") tabbed = true;
      if (event.altKey || event.ctrlKey || event.metaKey || !(event.key in actions)) return;
      const keepers = tabbed ? "dialog, .scroller, input:not([type=range])" : "dialog";
      if ((event.target as Element).closest(keepers)) return;
      event.preventDefault();
      actions[event.key]();
    };
    const onPointer = () => {
      tabbed = false;
    };
    addEventListener("keydown", onKey, { signal: stop.signal });
    addEventListener("pointerdown", onPointer, { signal: stop.signal });
    return () => stop.abort();
  }, []);
}
