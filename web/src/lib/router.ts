import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { reloadIfStale, sitePath, siteUrl } from "./basePathAndBuild";

export const path = signal(sitePath(location.pathname));
export const query = signal(location.search);

/** The ways to close each open sheet or panel, the topmost last. */
const layers: (() => void)[] = [];

/** A layer has a history entry at its page's own address, with its depth. */
const entryNow = () => ({ address: location.href, depth: Number(history.state?.depth ?? 0) });
let entry = entryNow();

function readAddress(): void {
  path.value = sitePath(location.pathname);
  query.value = location.search;
}

export function navigate(to: string): void {
  history[entry.depth ? "replaceState" : "pushState"](null, "", siteUrl(to));
  if (reloadIfStale()) return;
  entry = entryNow();
  readAddress();
  scrollTo(0, 0);
}

/** Change the address of this page, with no new entry. */
export function rewrite(to: string, state = {}): void {
  history.replaceState({ ...history.state, ...state }, "", siteUrl(to));
  entry = entryNow();
}

/** While the component is shown, Back and Escape close it. */
export function useDismiss(onClose: () => void): void {
  const latest = useRef(onClose);
  latest.current = onClose;
  useLayoutEffect(() => {
    const close = () => latest.current();
    layers.push(close);
    if (entry.depth < layers.length) {
      history.pushState({ ...history.state, depth: layers.length }, "");
      entry = entryNow();
    }
    return () => void layers.splice(layers.indexOf(close), 1);
  }, []);
}

/** An entry stays when its layer is closed in another way, and then Back passes over it. */
function followHistory(): void {
  const left = entry;
  entry = entryNow();
  readAddress();
  if (entry.address !== left.address || entry.depth >= left.depth) return;
  if (layers.length <= entry.depth) history.back();
  for (const close of layers.slice(entry.depth).reverse()) close();
}

/** A link that differs only after its `#` does not load the page again. */
export function useHashChange(follow: () => void): void {
  useEffect(() => {
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  });
}

/** Follow this site's links, Back and Escape, without loading the page again. */
export function followLinks(): void {
  addEventListener("popstate", followHistory);
  addEventListener("keydown", (event) => {
    // A dialog closes by itself.
    if (event.key === "Escape" && !document.querySelector("dialog[open]")) layers.at(-1)?.();
  });
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    const plain = !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
    if (!link || !plain || link.target || link.hasAttribute("download")) return;
    if (link.origin !== location.origin || event.defaultPrevented) return;
    event.preventDefault();
    navigate(sitePath(link.pathname) + link.search + link.hash);
  });
}
