import { signal } from "@preact/signals";
import { requestId } from "../api/http";
import { AnalysisSource, type Progress, type Throw } from "../game/analysis";
import type { Position } from "../game/position";
import type { Action, Analysis, Done, View } from "../protocol/messages";
import { recordOf } from "./shown";

/** Moves tried from a position, for whichever player is to move. Each can be taken back. */
export class Trial extends AnalysisSource {
  /** Where it stood before each move. */
  readonly earlier = signal<Progress[]>([]);
  /** The next roll, if it is chosen. */
  readonly dice = signal<Throw | null>(null);
  /** The positions on the way to the one on show. */
  private way: Analysis[] = [];

  constructor(position: Position) {
    // Only the player to move has buttons, so no owner could ask for rent.
    const rules = { ...position.rules, rent: "automatic" } as const;
    super("", { ...recordOf({ ...position, rules }), seed: requestId() }, null);
  }

  get views(): View[] {
    return this.way.map(({ view }) => view);
  }

  takeBack(): Promise<void> {
    return this.inTurn(async () => {
      const last = this.earlier.value.at(-1);
      if (!last) return;
      await this.jumpTo(last);
      this.earlier.value = this.earlier.value.slice(0, -1);
    });
  }

  protected async play(moves: Action[], question = {}): Promise<Done> {
    const before = this.progress;
    const dice = moves.some((move) => move.do === "roll") && this.dice.value;
    if (dice) this.loadDice(dice);
    const done = await super.play(moves, question).catch((error) => {
      this.record = before.record;
      throw error;
    });
    if (dice) this.dice.value = null;
    if (moves.length) this.earlier.value = [...this.earlier.value, before];
    return done;
  }

  protected shown(found: Analysis): void {
    this.way = [...this.way.filter(({ step }) => step < found.step), found];
  }
}
