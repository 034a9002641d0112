import { useEffect, useState } from "preact/hooks";
import { siteUrl } from "../lib/basePathAndBuild";
import type { Listing } from "../protocol/messages";

const POLL_MS = 4000;

/** How far a rematch has got. Null if there is none, or its lobby has gone. */
export function useRematchPhase(code: string | null): Listing["phase"] | null {
  const [phase, setPhase] = useState<Listing["phase"] | null>(null);
  useEffect(() => {
    if (!code) return;
    let timer: ReturnType<typeof setTimeout>;
    const stop = new AbortController();
    const look = async () => {
      const seen = document.hidden ? undefined : await phaseOf(code, stop.signal);
      if (stop.signal.aborted) return;
      if (seen !== undefined) setPhase(seen);
      if (seen !== null && seen !== "over") timer = setTimeout(look, POLL_MS);
    };
    look();
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [code]);
  return phase;
}

/** Undefined if the server could not say. */
async function phaseOf(code: string, signal: AbortSignal) {
  try {
    const response = await fetch(siteUrl(`/api/rooms/${code}`), { signal });
    if (response.status === 404) return null;
    return response.ok ? ((await response.json()) as Listing).phase : undefined;
  } catch {
    return undefined;
  }
}
