import { batch, signal } from "@preact/signals";
import { Playback } from "../board/playback";
import { reducedMotion } from "../lib/screen";
import type { Replay, Review } from "../protocol/messages";
import { asFormerly, type NamedLine } from "../room/log";
import { accompany } from "../table/effects";
import { t } from "../text/t";
import type { Player } from "../ui/Name";
import { type Frame, framesOf, turnStep } from "./frames";

const PAUSE_MS = 450;
const STILL_PAUSE_MS = 1100;
const SHOWN_STEPS = 80;
/** More than any one action causes, so that each line keeps its id. */
const LINES_A_STEP = 1000;

/** Winds a finished game back and forth. */
export class Projector {
  readonly frames: Frame[];
  readonly step = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  /** The review or its error, once the server has answered. */
  readonly answer = signal<Review | string | null>(null);
  readonly playback = new Playback(() => reducedMotion.value);
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly code: string,
    readonly replay: Replay,
  ) {
    this.frames = framesOf(replay);
  }

  /** A string says why there is none. */
  get review(): Review | string {
    return this.answer.value ?? t("review.pending");
  }

  get last(): number {
    return this.frames.length - 1;
  }

  /** The log, up to the step on show. */
  get lines(): NamedLine[] {
    const first = Math.max(0, this.step.value - SHOWN_STEPS);
    return this.frames.slice(first, this.step.value + 1).flatMap(({ beats }, at) => {
      const [step, players] = [first + at, this.playersAt(first + at)];
      return beats.map((beat, line) => ({ ...beat, players, id: step * LINES_A_STEP + line }));
    });
  }

  /** The players, as they were called when that step was played. */
  private playersAt(step: number): Player[] {
    const later = this.replay.former_names.filter((former) => former.step >= step);
    return later.reduceRight<Player[]>(asFormerly, this.replay.players);
  }

  seek(wanted: number): void {
    const step = Math.min(Math.max(0, Math.round(wanted)), this.last);
    batch(() => {
      this.pause();
      this.playback.card.value = null;
      this.playback.view.value = this.frames[step].view;
      this.step.value = step;
    });
  }

  skipTurn(turns: 1 | -1): void {
    this.seek(turnStep(this.frames, this.step.value, turns));
  }

  toggle(): void {
    if (this.playing.value) {
      this.pause();
      return;
    }
    if (this.step.value === this.last) this.seek(0);
    this.playing.value = true;
    this.advance();
  }

  pause(): void {
    this.playing.value = false;
    this.playback.jump();
    clearTimeout(this.timer);
  }

  private advance(): void {
    const next = this.step.value + 1;
    if (next > this.last) {
      this.pause();
      return;
    }
    const { view, beats } = this.frames[next];
    const speed = this.speed.value;
    this.playback.play({
      view,
      beats: beats.map((beat) => ({ ...beat, ms: (beat.ms ?? 0) / speed })),
      onShow: (beat) => speed === 1 && accompany(beat, null),
      onEnd: () => {
        this.step.value = next;
        const pause = reducedMotion.value ? STILL_PAUSE_MS : PAUSE_MS;
        this.timer = setTimeout(() => this.advance(), pause / speed);
      },
    });
  }
}
