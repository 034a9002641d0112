import { signal } from "@preact/signals";
import { ask, me } from "../api/http";
import { ReplaySource } from "../game/replay";
import type { Frame } from "../game/replayFrames";
import type { Milestone, OwnSeat, Review, TurningPoint } from "../protocol/messages";
import { t } from "../text/t";

/** A replay with its review, and what the reader has open of that. */
export class ReviewedGame extends ReplaySource {
  /** The open tab of the report. */
  readonly tab = signal<string | undefined>(undefined);
  /** The reader's own seat, if they played, and the one whose review is on show. */
  readonly ownSeat = signal<number | null>(null);
  readonly studied = signal<number | null>(null);
  /** The review or its error, once the server has answered. */
  readonly answer = signal<Review | Error | null>(null);
  /** The page was opened afresh: not by Back or a reload, nor by a link to one step. */
  openedAfresh = false;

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
    return [...review.turning_points, ...review.story].find(({ step }) => step === this.step);
  }

  /** The turn on show. A bankruptcy begins the next turn in the same step, but is not part of it. */
  get turn(): number {
    return this.moment?.turn ?? this.frames[this.step].view.turns;
  }
}

/** Moves a point that falls on the start of a turn one step back, into the turn that it is about. */
function withinTurns(review: Review, frames: Frame[]): Review {
  const drawnBack = <Point extends { step: number }>(point: Point): Point => {
    const handsOn = point.step > 0 && frames[point.step].beats[0]?.event?.event === "turn_began";
    return handsOn ? { ...point, step: point.step - 1 } : point;
  };
  return {
    ...review,
    points: review.points.map(drawnBack),
    story: review.story.map(drawnBack),
    turning_points: review.turning_points.map(drawnBack),
  };
}
