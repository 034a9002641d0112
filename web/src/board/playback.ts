import { batch, signal } from "@preact/signals";
import type { Beat, GameEvent, View } from "../protocol/messages";
import { after } from "./moment";

/** A tab this far behind jumps ahead; one that is a little behind hurries. */
const JUMP_MS = 3000;
const HURRY_MS = 400;
const HURRIED = 0.6;
const MOTION = new Set<GameEvent["event"] | undefined>([
  "threw",
  "moved",
  "jailed",
  "card_drawn",
  "went_out",
]);

/** One update: what happened, and the position that it led to. */
export interface Reel {
  view: View | null;
  beats: Beat[];
  /** Called as each beat begins, unless the tab is jumping ahead. */
  onShow?(beat: Beat): void;
  /** Called for every beat, once it can be seen to have happened. */
  onTell?(beat: Beat): void;
  onEnd?(): void;
}

interface Playing extends Reel {
  arrived: number;
  next: number;
}

/** Shows updates one beat at a time, so that everything on screen tells of the same moment. */
export class Playback {
  readonly view = signal<View | null>(null);
  /** The beat being animated, with the time that it really has. */
  readonly beat = signal<Beat | null>(null);
  /** The card drawn in this turn, since the last roll. */
  readonly card = signal<Beat | null>(null);
  private readonly queue: Playing[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private untold: Beat | null = null;

  constructor(private readonly still: () => boolean) {}

  play(reel: Reel): void {
    this.queue.push({ ...reel, arrived: performance.now(), next: 0 });
    const behind = performance.now() - (this.queue[1] ?? this.queue[0]).arrived;
    if (behind > JUMP_MS) this.jump();
    else if (this.queue.length === 1) batch(() => this.advance());
  }

  /** Show the newest position now. */
  jump(): void {
    clearTimeout(this.timer);
    batch(() => {
      this.tellUntold();
      while (this.queue.length) this.finish(this.queue[0], false);
    });
  }

  private advance(): void {
    this.tellUntold();
    for (let reel = this.queue[0]; reel; reel = this.queue[0]) {
      const late = performance.now() - reel.arrived;
      if (reel.next === 0 && late > JUMP_MS) this.finish(reel, false);
      else if (this.still() || !moves(reel)) this.finish(reel, true);
      else if (this.step(reel)) return;
      else this.finish(reel, true);
    }
  }

  /** Begin the next beat that takes time. False if none is left. */
  private step(reel: Playing): boolean {
    const waiting = this.queue[1];
    const pace = waiting && performance.now() - waiting.arrived > HURRY_MS ? HURRIED : 1;
    while (reel.next < reel.beats.length && this.view.value && reel.view) {
      const beat = reel.beats[reel.next++];
      const ms = (beat.ms ?? 0) * pace;
      if (beat.event) this.view.value = after(this.view.value, beat.event, reel.view);
      this.noteCard(beat);
      reel.onShow?.({ ...beat, ms });
      // The log must not give away a throw or a landing before the table shows it.
      this.untold = beat;
      if (!ms || !["threw", "moved"].includes(beat.event?.event ?? "")) this.tellUntold();
      if (ms) {
        this.beat.value = { ...beat, ms };
        this.timer = setTimeout(() => batch(() => this.advance()), ms);
        return true;
      }
    }
    return false;
  }

  private finish(reel: Playing, shown: boolean): void {
    for (const beat of reel.beats.slice(reel.next)) {
      this.noteCard(beat);
      if (shown) reel.onShow?.(beat);
      reel.onTell?.(beat);
    }
    this.queue.shift();
    this.view.value = reel.view;
    this.beat.value = null;
    reel.onEnd?.();
  }

  private tellUntold(): void {
    if (this.untold) this.queue[0].onTell?.(this.untold);
    this.untold = null;
  }

  private noteCard(beat: Beat): void {
    if (beat.event?.event === "card_drawn") this.card.value = beat;
    else if (endsCard(beat.event)) this.card.value = null;
  }
}

function moves(reel: Reel): boolean {
  return reel.beats.some((beat) => beat.ms && (beat.moments || MOTION.has(beat.event?.event)));
}

function endsCard(event?: GameEvent | null): boolean {
  return event?.event === "turn_began" || (event?.event === "threw" && event.purpose !== "utility");
}
