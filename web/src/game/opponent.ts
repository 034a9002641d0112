import { signal } from "@preact/signals";
import type * as m from "../protocol/messages";
import { AnalysisSource, type GameRecord, type Throw } from "./analysis";
import type { Move } from "./source";

/** How the other seats play. Each function is given the position that the table shows. */
export interface Script {
  /** A seat's move. With none, the record's bot for that seat chooses. */
  move?(view: m.View, seat: number): Move | null | undefined;
  /** The dice for a seat's `roll`. With none, they come from the record. */
  dice?(view: m.View, seat: number): Throw | null | undefined;
  /** Milliseconds before each of their moves. */
  pause(view: m.View): number;
}

/**
 * A game in which one seat is the player's, and a script plays the others. Its record has a
 * position and no actions.
 */
export class OpponentSource extends AnalysisSource {
  declare readonly seat: number;
  /** Why the last move for another seat failed. `resume` tries it again. */
  readonly stuck = signal<Error | null>(null);
  private timer?: ReturnType<typeof setTimeout>;
  private held = false;
  private closed = false;

  constructor(
    record: GameRecord,
    seat: number,
    private readonly script: Script,
  ) {
    super("", record, seat);
  }

  /** The other seats wait until `resume`. */
  hold(): void {
    this.held = true;
    clearTimeout(this.timer);
  }

  resume(): void {
    this.held = false;
    this.stuck.value = null;
    if (this.found.value) this.shown(this.found.value);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    super.close();
  }

  protected play(moves: m.Action[], question = {}): Promise<m.Done> {
    const { view } = this.found.value as m.Analysis;
    const roller = "reply" in question ? view.turn : moves.find((a) => a.do === "roll")?.seat;
    const rolls = view.waiting?.for === "roll" && roller !== undefined;
    const dice = rolls && this.script.dice?.(view, roller);
    if (dice) this.loadDice(dice);
    return super.play(moves, question);
  }

  protected shown({ step, view }: m.Analysis): void {
    clearTimeout(this.timer);
    const other = view.waiting?.seats.find((seat) => seat !== this.seat);
    if (other === undefined || this.held || this.closed) return;
    const moveFor = async () => {
      if (step !== this.reached || view !== this.found.value?.view) return;
      const move = this.script.move?.(view, other);
      await (move
        ? this.play([{ ...move, seat: other } as m.Action])
        : this.play([], { reply: other }));
    };
    this.timer = setTimeout(() => {
      this.inTurn(moveFor).catch((error: Error) => {
        this.stuck.value = error;
      });
    }, this.script.pause(view));
  }
}
