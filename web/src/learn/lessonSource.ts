import { signal } from "@preact/signals";
import { me, Refusal } from "../api/http";
import type { GameRecord } from "../game/analysis";
import { OpponentSource } from "../game/opponent";
import { readStored, store } from "../lib/prefs";
import type * as m from "../protocol/messages";
import { t } from "../text/t";
import { chosenBoard } from "../town/choice";

export const TEACHER: m.BotSpec = { level: "easy", personality: "balanced", speed: "slow" };
const PAUSE_MS = 1200;
const BRIEF_PAUSE_MS = 500;

/** The server has the position and the dice, so a lesson is only its actions. */
function recordOf(actions: m.Action[]): GameRecord {
  const players: GameRecord["players"] = [
    { name: me.value?.name ?? t("token.rocket"), token: "rocket" },
    { name: "Bolt", token: "sailboat", bot: TEACHER },
  ];
  return { format: 1, players, board: chosenBoard.value, actions };
}

/** The guided game. The browser keeps its actions, so it goes on after a reload. */
export class LessonSource extends OpponentSource {
  /** The sentences to be read before the game goes on. */
  readonly news = signal<m.Phrase[]>([]);
  hints = false;
  private told: number | null = null;

  constructor() {
    super(recordOf([]), 0, {
      move: () => this.found.value?.lesson?.moves[0],
      pause: ({ waiting }) => (waiting?.for === "manage" ? BRIEF_PAUSE_MS : PAUSE_MS),
    });
  }

  /** Actions that the server no longer takes, as after an upgrade, start the lesson again. */
  async openSaved(): Promise<void> {
    const saved = readStored<m.Action[]>("lesson");
    try {
      await this.open(recordOf(Array.isArray(saved) ? saved : []));
    } catch (error) {
      if (!(error instanceof Refusal && /^(file|learn)\./.test(error.key ?? ""))) throw error;
      await this.open(recordOf([]));
    }
  }

  readOn(): void {
    this.news.value = this.news.value.slice(1);
    this.resume();
  }

  /** Whoever opens the lesson next begins it anew, once it has been won. */
  close(): void {
    if (this.info.value?.phase === "over") forgetLesson();
    super.close();
  }

  protected standing(): object {
    return { lesson: true };
  }

  /** A move after which the lesson could not be finished is not played, and the guide says so. */
  protected async play(moves: m.Action[], question = {}): Promise<m.Done> {
    try {
      return await super.play(moves, question);
    } catch (error) {
      if (!(error instanceof Refusal && error.key?.startsWith("learn.astray."))) throw error;
      this.news.value = [{ key: error.key }];
      return this.bidUpTo(null);
    }
  }

  protected shown(found: m.Analysis): void {
    if (found.step !== this.told) {
      this.told = found.step;
      this.news.value = found.lesson?.news ?? [];
      store("lesson", this.soFar.actions);
    }
    const info = this.info.value;
    if (info && found.view.winner !== null) this.info.value = { ...info, phase: "over" };
    if (!this.news.value.length) super.shown(found);
  }
}

export function forgetLesson(): void {
  store("lesson", null);
}
