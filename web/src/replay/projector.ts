import { batch, signal } from "@preact/signals";
import { ask, me } from "../api/http";
import { Playback } from "../board/playback";
import { reducedMotion } from "../lib/screen";
import type { Milestone, OwnSeat, Replay, Review, TurningPoint } from "../protocol/messages";
import { asFormerly, type NamedLine } from "../room/log";
import { accompany } from "../table/effects";
import { t } from "../text/t";
import type { Player } from "../ui/Name";
import { type Frame, framesOf, turnStep, withinTurns } from "./frames";

const PAUSE_MS = 450;
const STILL_PAUSE_MS = 1100;
/** More than any one action causes, so that each line keeps its id. */
const LINES_A_STEP = 1000;

/** Winds a finished game back and forth. */
export class Projector {
  readonly frames: Frame[];
  readonly step = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  /** The open tab of the report. */
  readonly tab = signal<string | undefined>(undefined);
  /** The reader's own seat, if they played, and the one whose review is on show. */
  readonly ownSeat = signal<number | null>(null);
  readonly studied = signal<number | null>(null);
  /** The review or its error, once the server has answered. */
  readonly answer = signal<Review | Error | null>(null);
  readonly playback = new Playback(() => reducedMotion.value);
  /** The reader has come to the game as a whole, and not back or to one place in it. */
  arrived = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    readonly code: string,
    readonly replay: Replay,
  ) {
    this.frames = framesOf(replay);
  }

  /** A string says why there is none. */
  get review(): Review | string {
    const answer = this.answer.value;
    if (answer instanceof Error) return t("review.failed", { cause: answer.message });
    return answer ?? t("review.pending");
  }

  async askForReview(): Promise<void> {
    this.answer.value = null;
    this.answer.value = await ask<Review>("GET", `/api/rooms/${this.code}/review`).then(
      (review) => withinTurns(review, this.frames),
      (error: Error) => error,
    );
  }

  /** In an opened record, the reader is whoever has their name. */
  async findOwnSeat(): Promise<void> {
    const { players } = this.replay;
    const found = await ask<OwnSeat>("GET", `/api/rooms/${this.code}/seat`).catch(() => null);
    const named = players.findIndex(({ name, bot }) => !bot && name === me.value?.name);
    this.ownSeat.value = found?.seat ?? (named < 0 ? null : named);
  }

  /** The turning point or milestone on show, if any. */
  get moment(): TurningPoint | Milestone | undefined {
    const { review } = this;
    if (typeof review === "string") return undefined;
    return [...review.turning_points, ...review.story].find(({ step }) => step === this.step.value);
  }

  /** The turn on show. A bankruptcy begins the next turn in the same step, but is not part of it. */
  get turn(): number {
    return this.moment?.turn ?? this.frames[this.step.value].view.turns;
  }

  get last(): number {
    return this.frames.length - 1;
  }

  /** The log of the step on show, and of that many before it. */
  lines(steps: number): NamedLine[] {
    const first = Math.max(0, this.step.value - steps);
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
