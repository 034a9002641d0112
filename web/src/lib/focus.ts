import type { RefObject } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";

/** Where the focus goes when it has nowhere else: the last element that has `data-focus-home`. */
export function focusHome(): void {
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1);
  const homes = [...document.querySelectorAll<HTMLElement>("[data-focus-home]")];
  const home = scope ?? homes.findLast((each) => !each.closest("[inert]"));
  (home as HTMLElement | undefined)?.focus({ preventScroll: true });
}

/** Catches the focus when the control that has it is removed. */
export function useKeptFocus(): void {
  useEffect(() => {
    let focused: Element | null = null;
    const note = (event: FocusEvent) => {
      focused = event.target as Element;
    };
    const observer = new MutationObserver(() => {
      if (focused && !focused.isConnected && document.activeElement === document.body) focusHome();
    });
    observer.observe(document.body, { childList: true, subtree: true });
    addEventListener("focusin", note);
    return () => {
      observer.disconnect();
      removeEventListener("focusin", note);
    };
  }, []);
}

/** Takes the focus while the element is shown, and then gives it back. */
export function useBorrowedFocus(element: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    element.current?.focus({ preventScroll: true });
    // Later, since the opener may be inert until this has gone.
    return () =>
      queueMicrotask(() => {
        if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
      });
  }, []);
}
