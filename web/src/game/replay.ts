import { batch, signal } from "@preact/signals";
import { reducedMotion } from "../lib/screen";
import type { Beat, Replay } from "../protocol/messages";
import { board } from "../text/board";
import { t } from "../text/t";
import type { Player } from "../ui/Name";
import { asFormerly, type NamedLine } from "./log";
import { type Frame, framesOf, turnStep } from "./replayFrames";
import { refusal, seatOf } from "./roomPlaceholders";
import { type Answer, GameSource } from "./source";

const PAUSE_MS = 450;
const STILL_PAUSE_MS = 1100;
/** More than any one action causes, so that each line keeps its id. */
const LINES_A_STEP = 1000;

/** A finished game that is wound back and forth. The reader has no seat, and makes no moves. */
export class ReplaySource extends GameSource {
  readonly frames: Frame[];
  readonly playing = signal(false);
  readonly speed = signal(1);
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    code: string,
    readonly replay: Replay,
  ) {
    super(code);
    this.frames = framesOf(replay);
    const seats = replay.players.map((player) => seatOf(player, null));
    board.value = replay.board;
    // "over" would mean the results, at every step.
    this.info.value = { phase: "live", rules: replay.rules, seats };
  }

  async ask(): Promise<Answer> {
    return refusal(t("table.over"));
  }

  override close(): void {
    this.pause();
    super.close();
  }

  get last(): number {
    return this.frames.length - 1;
  }

  /** The log of the step on show, and of that many before it. */
  lines(steps: number): NamedLine[] {
    const first = Math.max(0, this.step - steps);
    return this.frames.slice(first, this.step + 1).flatMap(({ beats }, at) => {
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
      this.showStep(step, []);
    });
  }

  skipTurn(turns: 1 | -1): void {
    this.seek(turnStep(this.frames, this.step, turns));
  }

  toggle(): void {
    if (this.playing.value) {
      this.pause();
      return;
    }
    if (this.step === this.last) this.seek(0);
    this.playing.value = true;
    this.advance();
  }

  pause(): void {
    this.playing.value = false;
    this.playback.jump();
    clearTimeout(this.timer);
  }

  private advance(): void {
    const next = this.step + 1;
    if (next > this.last) {
      this.pause();
      return;
    }
    const speed = this.speed.value;
    const beats = this.frames[next].beats.map((beat) => ({ ...beat, ms: (beat.ms ?? 0) / speed }));
    this.showStep(next, beats, () => {
      const pause = reducedMotion.value ? STILL_PAUSE_MS : PAUSE_MS;
      this.timer = setTimeout(() => this.advance(), pause / speed);
    });
  }

  private showStep(step: number, beats: Beat[], onEnd?: () => void): void {
    const game = { step, view: this.frames[step].view };
    this.show({ version: step, you: { member: 0, seat: null }, game, beats }, onEnd);
  }
}
