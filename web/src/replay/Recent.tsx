import type { NamedLine } from "../game/log";
import { BeatText } from "../ui/Name";

const RECENT = 3;

/** The newest comes first, and is drawn last: so it is the oldest that a small stage leaves out. */
export function Recent({ lines, spoken }: { lines: NamedLine[]; spoken: boolean }) {
  return (
    <ol class="recent" aria-live={spoken ? "polite" : "off"}>
      {lines
        .filter(({ event }) => event?.event !== "turn_began")
        .slice(-RECENT)
        .reverse()
        .map((line, at) => (
          <li key={at}>
            <BeatText beat={line} players={line.players} />
          </li>
        ))}
    </ol>
  );
}
