import { useEffect, useState } from "preact/hooks";
import type { Room } from "../../game/socket";
import { prefs } from "../../lib/prefs";
import { sound } from "../../lib/sounds";
import type { Beat, Reacted } from "../../protocol/messages";
import { lazy } from "../../ui/lazy";
import type { Said } from "./Bubbles";
import { cuesOf, Pace } from "./cues";

const Bubbles = lazy(
  () => import("./Bubbles"),
  () => null,
);

/** What the bots say and how the players react, each in a bubble. It changes nothing in the game. */
export function Cast({ room }: { room: Room }) {
  // Null until someone speaks, so that the first visit need not fetch the bubbles or the lines.
  const [said, setSaid] = useState<Said[] | null>(null);
  useEffect(() => {
    const pace = new Pace();
    // Each player has one bubble, and the bots share one.
    const voice = (each: Said) => ("cue" in each ? "bots" : each.seat);
    const show = (next: Said) =>
      setSaid((shown) => [...(shown ?? []).filter((each) => voice(each) !== voice(next)), next]);
    const speak = (beat: Beat) => {
      if (!prefs.value.botLines || document.hidden) return;
      const seats = room.info.value?.seats ?? [];
      const opening = (room.playback.view.value?.turns ?? 0) <= seats.length;
      const cues = cuesOf(beat).filter(
        ({ seat, cue }) => seats[seat].bot && !(opening && ["jail", "auction"].includes(cue)),
      );
      const at = performance.now();
      const line = pace.choose(cues, at);
      const personality = line && seats[line.seat].bot?.personality;
      if (personality) show({ ...line, personality, at });
    };
    const react = ({ member, seat, reaction }: Reacted) => {
      if (!prefs.value.reactions || room.muted.value.includes(member) || document.hidden) return;
      sound("chat");
      show({ seat, reaction, at: performance.now() });
    };
    room.onShown.add(speak);
    room.onReaction.add(react);
    return () => {
      room.onShown.delete(speak);
      room.onReaction.delete(react);
    };
  }, [room]);
  const end = (over: Said) => setSaid((shown) => shown?.filter((each) => each !== over) ?? null);
  return (
    <div class="bubbles" aria-live="polite">
      {said && <Bubbles said={said} onEnd={end} />}
    </div>
  );
}
