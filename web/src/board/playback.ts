import { batch, signal } from "@preact/signals";
import type { Beat, GameEvent, View } from "../protocol/messages";
import { after } from "./viewAfterEvent";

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
export interface Transition {
  view: View | null;
  beats: Beat[];
  /** Called as each beat begins, unless the tab is jumping ahead. */
  onShow?(beat: Beat): void;
  /** Called for every beat, once it can be seen to have happened. */
  onTell?(beat: Beat): void;
  onEnd?(): void;
}

interface Playing extends Transition {
  arrived: number;
  next: number;
}

/** Shows updates one beat at a time, so that everything on screen tells of the same moment. */
export class Playback {
  readonly view = signal<View | null>(null);
  /** The beat being animated, with the time that it really has. */
  readonly beat = signal<Beat | null>(null);
  /** While set, what is played is already old, and is jumped over. */
  outdated = false;
  private readonly queue: Playing[] = [];
  private timer?: ReturnType<typeof setTimeout>;
  private untold: Beat | null = null;

  constructor(private readonly still: () => boolean) {}

  play(transition: Transition): void {
    this.queue.push({ ...transition, arrived: performance.now(), next: 0 });
    const behind = performance.now() - (this.queue[1] ?? this.queue[0]).arrived;
    if (this.outdated || behind > JUMP_MS) this.jump();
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
    for (let transition = this.queue[0]; transition; transition = this.queue[0]) {
      const late = performance.now() - transition.arrived;
      if (transition.next === 0 && late > JUMP_MS) this.finish(transition, false);
      else if (this.still() || !moves(transition)) this.finish(transition, true);
      else if (this.step(transition)) return;
      else this.finish(transition, true);
    }
  }

  /** Begin the next beat that takes time. False if none is left. */
  private step(transition: Playing): boolean {
    const waiting = this.queue[1];
    const pace = waiting && performance.now() - waiting.arrived > HURRY_MS ? HURRIED : 1;
    while (transition.next < transition.beats.length && this.view.value && transition.view) {
      const beat = transition.beats[transition.next++];
      const ms = (beat.ms ?? 0) * pace;
      if (beat.event) this.view.value = after(this.view.value, beat.event, transition.view);
      transition.onShow?.({ ...beat, ms });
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

  private finish(transition: Playing, shown: boolean): void {
    for (const beat of transition.beats.slice(transition.next)) {
      if (shown) transition.onShow?.(beat);
      transition.onTell?.(beat);
    }
    this.queue.shift();
    this.view.value = transition.view;
    this.beat.value = null;
    transition.onEnd?.();
  }

  private tellUntold(): void {
    if (this.untold) this.queue[0].onTell?.(this.untold);
    this.untold = null;
  }
}

function moves(transition: Transition): boolean {
  return transition.beats.some(
    (beat) => beat.ms && (beat.moments || MOTION.has(beat.event?.event)),
  );
}
