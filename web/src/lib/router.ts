import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

export const path = signal(location.pathname);

export function navigate(to: string): void {
  history.pushState(null, "", to);
  path.value = location.pathname;
  scrollTo(0, 0);
}

/** A link that differs only after its `#` does not load the page again. */
export function useHashChange(follow: () => void): void {
  useEffect(() => {
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  });
}

/** Follow this site's links without loading the page again. */
export function followLinks(): void {
  addEventListener("popstate", () => {
    path.value = location.pathname;
  });
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    const plain = !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
    if (!link || !plain || link.target || link.hasAttribute("download")) return;
    if (link.origin !== location.origin || event.defaultPrevented) return;
    event.preventDefault();
    navigate(link.href);
  });
}
