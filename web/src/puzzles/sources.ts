import { signal } from "@preact/signals";
import { ask } from "../api/http";
import { AnalysisSource, type GameRecord } from "../game/analysis";
import { AnswerSource } from "../game/answer";
import type * as m from "../protocol/messages";

export type PuzzleSource = ShippedSource | MistakeSource;
type Shown = Parameters<AnalysisSource["show"]>;

export function sourceOf(puzzle: m.PosedPuzzle): PuzzleSource {
  const record = puzzle.record as unknown as GameRecord;
  const source = new (puzzle.kind ? ShippedSource : MistakeSource)(record, new Marker(puzzle));
  source.hints = false;
  return source;
}

/** Has the server mark each move before the table shows it, so a failed request changes nothing. */
class Marker {
  /** Set once the table has shown a whole answer. */
  readonly outcome = signal<m.PuzzleOutcome | null>(null);
  private coming: m.PuzzleOutcome | null = null;

  constructor(readonly puzzle: m.PosedPuzzle) {}

  /** Gives the actions with the rivals' replies. */
  async submit(actions: m.Action[], more = {}): Promise<m.Action[]> {
    const { id, tries } = this.puzzle;
    const body = { ...more, actions, tries };
    const outcome = await ask<m.PuzzleOutcome>("POST", `/api/puzzles/${id}/answer`, body);
    this.coming = outcome.marked.grade ? outcome : null;
    return outcome.marked.played;
  }

  forget(): void {
    this.coming = null;
  }

  show(): void {
    this.outcome.value = this.coming;
  }
}

/** Its rivals reply as its task says, and the analysis only shows their moves. */
class ShippedSource extends AnalysisSource {
  /** There is only one bid. */
  readonly autoBids = false;

  constructor(
    record: GameRecord,
    readonly marker: Marker,
  ) {
    super("", record, marker.puzzle.seat);
  }

  protected standing(): object {
    return { seat: this.seat, debt_plan: false };
  }

  protected async play(moves: m.Action[]): Promise<m.Done> {
    const played = await this.marker.submit([...this.played, ...moves]);
    return super.play(played.slice(this.played.length));
  }

  /** Its offer is final, so Counter says why it cannot be used. */
  protected show(update: Shown[0], onEnd?: () => void): void {
    const phrase = { key: "puzzle.final" };
    const options = update.you.options?.map((option) =>
      option.do === "counter" ? { ...option, phrase } : option,
    );
    super.show({ ...update, you: { ...update.you, options } }, onEnd);
  }

  protected shown(): void {
    this.marker.show();
  }
}

/** A decision from the player's own game. Its bots reply, as in Try again. */
class MistakeSource extends AnswerSource {
  constructor(
    record: GameRecord,
    readonly marker: Marker,
  ) {
    super("", record, marker.puzzle.seat);
  }

  protected async play(moves: m.Action[], question = {}): Promise<m.Done> {
    await this.marker.submit([...this.played, ...moves], question);
    return super.play(moves, question);
  }

  protected shown(): void {
    this.marker.show();
  }
}

/** Take back the moves so far, and play any others instead. */
export async function restart(source: PuzzleSource, actions: m.Action[] = []): Promise<void> {
  source.marker.forget();
  await source.open();
  if (actions.length) await source.move({ type: "play_line", step: source.start, actions });
}
