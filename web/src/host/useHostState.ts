import { useEffect } from "preact/hooks";
import { meet, showError } from "../api/http";
import { rewrite, useHashChange } from "../lib/router";
import type { HostState } from "../protocol/messages";
import { offerKey } from "./requests";
import { useRoute } from "./useRoute";

const REFRESH_MS = 2000;

/** Does something to the server, and then shows how it is. A failure is told in a toast. */
export type Change = (work: () => Promise<unknown>) => Promise<void>;

export interface Panel {
  state: HostState;
  change: Change;
}

function takeKeyFromLink(): void {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (key === null) return;
  offerKey(key.trim());
  // The address bar is seen by whoever looks at the QR codes.
  rewrite(`/host${location.search}`);
}

export function useHostState() {
  useEffect(takeKeyFromLink, []);
  const [state, load] = useRoute<HostState>("", REFRESH_MS);
  useHashChange(() => {
    takeKeyFromLink();
    load();
  });
  const shown = state instanceof Error ? null : state;
  // Invites follow the addresses, and the home page the password.
  useEffect(() => {
    if (shown) meet().catch(() => {});
  }, [shown?.network.address, shown?.tunnel.address, shown?.password]);
  const change: Change = (work) => work().catch(showError).then(load);
  return { state, change, load };
}
