import { signal } from "@preact/signals";
import type { Beat, FormerName } from "../protocol/messages";
import type { Player } from "../ui/Name";

const KEPT_LINES = 240;

export interface Line extends Beat {
  id: number;
  /** The version of the update that brought it. A line fetched from history has none. */
  version?: number;
}

export type NamedLine = Line & { players: Player[] };

/** Each line with the players as they were called at the time. */
export function namedThen(lines: Line[], now: Player[]): NamedLine[] {
  const named: NamedLine[] = [];
  let players = now;
  for (const line of [...lines].reverse()) {
    named.push({ ...line, players });
    if (line.former_name) players = asFormerly(players, line.former_name);
  }
  return named.reverse();
}

export function asFormerly(players: Player[], { seat, name }: FormerName): Player[] {
  return players.map((player, at) => (at === seat ? { ...player, name } : player));
}

/** The recent log. Older lines are dropped, and the server gives them back on request. */
export class Log {
  readonly lines = signal<Line[]>([]);
  /** The version from before which the server has earlier lines, if it has any. */
  readonly before = signal<number | null>(null);
  /** While someone is reading back, nothing is dropped. */
  reading = false;
  private nextId = 0;

  clear(): void {
    this.lines.value = [];
    this.before.value = null;
  }

  add(beat: Beat, version: number): void {
    const line = { ...beat, id: this.nextId++, version };
    this.lines.value = this.trimmed([...this.lines.value, line]);
  }

  addEarlier(beats: Beat[], before: number | null): void {
    const lines = beats.map((beat) => ({ ...beat, id: this.nextId++ }));
    this.lines.value = [...lines, ...this.lines.value];
    this.before.value = before;
  }

  /** Cuts between updates only, since that is where the server can resume. */
  private trimmed(lines: Line[]): Line[] {
    if (this.reading) return lines;
    for (let cut = lines.length - KEPT_LINES; cut > 0; cut--) {
      const { version } = lines[cut];
      if (version === undefined || version === lines[cut - 1].version) continue;
      this.before.value = version;
      return lines.slice(cut);
    }
    return lines;
  }
}
