// Takes a player to their table when a round starts, from whichever page of the site they are on.
import { useEffect, useMemo } from "preact/hooks";
import { navigate, path } from "../lib/router";
import type { EventPulse } from "../protocol/messages";
import { POLL_MS, Poll } from "./poll";

/** No round starts while a player's own game goes on, so there is little to ask. */
const AT_TABLE_MS = 20_000;

let followed: Poll<EventPulse> | null = null;
let onEventPage = false;
/** The room of a game that this tab has seen end, which the event may not have heard of yet. */
let finished = "";
/** They are taken to each table once, and may then leave it to look at the standings. */
const visited = new Set<string>();

function usher({ you, phase }: EventPulse): number | null {
  if (you?.room && !visited.has(you.room) && !path.value.endsWith("/screen")) {
    visited.add(you.room);
    navigate(`/room/${you.room}`);
  }
  if (onEventPage) return POLL_MS;
  if (you?.status !== "in" || phase === "over") return null;
  return you.room && you.room !== finished ? AT_TABLE_MS : POLL_MS;
}

/** A tab follows one event: the last that it showed. */
function pulseOf(code: string): Poll<EventPulse> {
  const url = `/api/events/${encodeURIComponent(code)}/me`;
  if (followed?.url !== url) {
    followed?.stop();
    followed = new Poll(url, usher);
  }
  return followed;
}

export function followFromTable(code: string, room: string, over: boolean): void {
  visited.add(room);
  if (over) finished = room;
  pulseOf(code).start();
}

/** For the event's own page. */
export function usePulse(code: string): Poll<EventPulse> {
  const pulse = useMemo(() => pulseOf(code), [code]);
  useEffect(() => {
    onEventPage = true;
    pulse.start();
    return () => {
      onEventPage = false;
    };
  }, [pulse]);
  return pulse;
}
