import { computed } from "@preact/signals";
import type * as m from "../protocol/messages";
import { AnalysisSource, type GameRecord } from "./analysis";

/** The server has this bot reply for the record's other people. */
const STAND_IN: m.BotSpec = { level: "normal", personality: "balanced", speed: "normal" };

/** One seat's answer to the decision at a record's end. Bots reply, and the answer is graded. */
export class AnswerSource extends AnalysisSource {
  declare readonly seat: number;
  readonly attempt = computed(() => this.found.value?.attempt ?? null);

  protected standing(record: GameRecord): object {
    return { seat: this.seat, answer_from: record.actions?.length ?? 0 };
  }

  protected bidUpTo(bid_limit?: number | null): Promise<m.Done> {
    return this.play([], { bid_limit });
  }

  protected botAt(seat: number): m.BotSpec | null {
    return seat === this.seat ? null : (super.botAt(seat) ?? STAND_IN);
  }

  /** The next decision is not part of the answer, so it is kept off the stage. */
  protected staged({ view, attempt }: m.Analysis): m.View {
    const next = attempt?.complete && !["roll", "manage"].includes(view.waiting?.for ?? "");
    return next ? { ...view, waiting: null } : view;
  }
}
