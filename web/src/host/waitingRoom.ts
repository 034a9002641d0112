import { readCode } from "../lib/codes";
import { query } from "../lib/router";

/** The code of the room that the host came from to let friends in, or "". */
export function waitingRoom(): string {
  return encodeURIComponent(readCode(new URLSearchParams(query.value).get("room") ?? ""));
}
