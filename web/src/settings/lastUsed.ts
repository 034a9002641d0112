import { keep, kept } from "../api/savedHostChoices";
import { PRESETS, ROOM_DEFAULTS } from "../protocol/facts";
import type { RoomView } from "../protocol/messages";
import { inFull } from "./rules";

/** What a `configure` command takes. The server checks the values. */
export interface Chosen {
  rules: Record<string, unknown>;
  room: Record<string, unknown>;
}

type Setup = Pick<RoomView, "rules" | "settings">;

/** The number of seats, and whether the room is public, are not carried over to the next room. */
function chosenIn({ rules, settings }: Setup): Chosen {
  const { seats, public: listed, ...room } = settings;
  return { rules: inFull(rules), room };
}

export function inUse(chosen: Chosen, setup: Setup): boolean {
  const now = chosenIn(setup);
  return (["rules", "room"] as const).every((part) =>
    Object.entries(chosen[part]).every(([key, value]) => now[part][key] === value),
  );
}

/** A game on the defaults is not kept: a new room has those anyway. */
export function rememberSettings(setup: Setup): void {
  const chosen = chosenIn(setup);
  const usual = { rules: PRESETS.standard, settings: ROOM_DEFAULTS };
  if (!inUse(chosen, usual)) keep({ settings: chosen });
}

/** The settings of the last game that this browser started. Null if none can be read. */
export function lastSettings(): Chosen | null {
  const { rules, room } = kept<Partial<Chosen>>("settings") ?? {};
  if (typeof rules?.preset !== "string" || room?.constructor !== Object) return null;
  const { seats, public: listed, board, ...lasting } = room;
  return { rules, room: lasting };
}
