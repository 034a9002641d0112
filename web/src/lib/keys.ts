import { useEffect } from "preact/hooks";
import { focusHome } from "./focus";

/** Space does the main action, unless the keyboard has been taken to another control. */
export function useSpaceBar(action: () => void): void {
  useEffect(() => {
    const stop = new AbortController();
    let steered = false;
    const onKey = (event: KeyboardEvent) => {
      if (event.key === "Tab") steered = true;
      const target = event.target as HTMLElement;
      if (
        event.key !== " " ||
        target.closest("input:not([type=range]), select, dialog, .desk-panel button")
      )
        return;
      if (steered && target.closest("button, a, summary")) return;
      if (document.querySelector(".scene[inert]")) return;
      event.preventDefault();
      focusHome();
      if (!event.repeat) action();
    };
    const onPointer = () => {
      steered = false;
    };
    addEventListener("keydown", onKey, { signal: stop.signal });
    addEventListener("pointerdown", onPointer, { signal: stop.signal });
    return () => stop.abort();
  }, []);
}
