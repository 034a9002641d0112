import { signal } from "@preact/signals";
import type * as m from "../protocol/messages";
import { AnalysisSource, type GameRecord } from "./analysis";
import type { Move } from "./source";

/** How the other seats play. Each function is given the position that the table shows. */
export interface Script {
  /** With none, the seat goes on waiting. */
  move(view: m.View, seat: number): Move | null | undefined;
  /** Milliseconds before each of their moves. */
  pause(view: m.View): number;
}

/** A game in which one seat is the player's, and a script plays the others. */
export class OpponentSource extends AnalysisSource {
  declare readonly seat: number;
  /** Why the last move for another seat failed. `resume` tries it again. */
  readonly stuck = signal<Error | null>(null);
  private timer?: ReturnType<typeof setTimeout>;
  private closed = false;

  constructor(
    record: GameRecord,
    seat: number,
    private readonly script: Script,
  ) {
    super("", record, seat);
  }

  /** Go on from the position on show. */
  resume(): void {
    this.stuck.value = null;
    if (this.found.value) this.shown(this.found.value);
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    super.close();
  }

  protected shown({ step, view }: m.Analysis): void {
    clearTimeout(this.timer);
    const other = view.waiting?.seats.find((seat) => seat !== this.seat);
    if (other === undefined || this.closed) return;
    const moveFor = async () => {
      if (step !== this.reached || view !== this.found.value?.view) return;
      const move = this.script.move(view, other);
      if (move) await this.play([{ ...move, seat: other } as m.Action]);
    };
    this.timer = setTimeout(() => {
      this.inTurn(moveFor).catch((error: Error) => {
        this.stuck.value = error;
      });
    }, this.script.pause(view));
  }
}
