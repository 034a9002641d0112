// The positions that links have replaced, as codes. Nothing else has a copy of them.
import { readStored, store } from "../lib/prefs";

const STORED = "analysis_aside";
const MOST_KEPT = 10;

interface Aside {
  /** The newest first. */
  codes: string[];
  /** The code that the last link brought. It needs no keeping, since the link has it. */
  linked?: string;
}

// Read each time, since another tab may have added to them.
const stored = () => readStored<Aside>(STORED) ?? { codes: [] };

export const setAsideCodes = () => stored().codes;

/** Keep the `replaced` codes, as `opened` takes their place. False if none needed it. */
export function setAside(replaced: string[], opened: string, byLink: boolean): boolean {
  const { codes, linked } = stored();
  const own = [...new Set([...replaced.filter((code) => code !== linked), ...codes])];
  const kept = own.filter((code) => code !== opened).slice(0, MOST_KEPT);
  // A link to one's own position leaves it one's own.
  store(STORED, { codes: kept, linked: byLink && !own.includes(opened) ? opened : undefined });
  return kept.some((code) => replaced.includes(code));
}
