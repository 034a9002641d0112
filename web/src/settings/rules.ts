import { PRESETS, ROOM_DEFAULTS } from "../protocol/facts";
import type { RoomSettings, Settings } from "../protocol/messages";

export type Rules = Required<Settings>;

/** The server leaves the newer rules out while they have their defaults, whatever the preset. */
export function inFull(rules: Settings): Rules {
  return { ...PRESETS.standard, ...rules };
}

/** The same for a room's settings. */
export function roomInFull(settings: RoomSettings): Required<RoomSettings> {
  return { ...ROOM_DEFAULTS, ...settings };
}
