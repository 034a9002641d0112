import { PRESETS } from "../protocol/facts";
import type { Settings } from "../protocol/messages";

export type Rules = Required<Settings>;

/** The server leaves the newer rules out while they have their defaults, whatever the preset. */
export function inFull(rules: Settings): Rules {
  return { ...PRESETS.standard, ...rules };
}
