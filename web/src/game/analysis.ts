import { signal } from "@preact/signals";
import { ask } from "../api/http";
import { DEFAULT_BOARD } from "../protocol/facts";
import type * as m from "../protocol/messages";
import { reasonOf } from "../text/phrase";
import { t } from "../text/t";
import { refusal, seatOf } from "./roomPlaceholders";
import { type Answer, GameSource, type Request } from "./source";

/** The keys of a record that the client reads. The others are sent on as they are. */
export interface GameRecord {
  players: { name: string; token: m.Token; bot?: m.BotSpec }[];
  board?: m.RoomView["board"];
  actions?: m.Action[];
}

/** The log opens with the beats of this many earlier actions. */
const EARLIER_STEPS = 40;
/** The server has this bot reply for the record's other people. */
const STAND_IN: m.BotSpec = { level: "normal", personality: "balanced", speed: "normal" };
const DONE: m.Done = { type: "done", id: "" };

/**
 * One seat's answer to the decision at a record's end, played by `POST /api/analysis`. The server
 * keeps nothing, so each request has the record and all the moves since.
 */
export class AnalysisSource extends GameSource {
  /** It changes once the table has shown the moves that led to it. */
  readonly attempt = signal<m.Attempt | null>(null);
  /** The actions since the record's end, with the bots' replies. */
  played: m.Action[] = [];
  readonly start: number;
  /** Commands wait for each other, since each builds on `played`. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    code: string,
    private readonly record: GameRecord,
    readonly seat: number,
  ) {
    super(code);
    this.start = record.actions?.length ?? 0;
  }

  /** Show the decision. Throws an `Error` whose message is fit to show. */
  async open(): Promise<void> {
    await this.play([], { beats_from: Math.max(0, this.start - EARLIER_STEPS) });
  }

  ask(request: Request): Promise<Answer> {
    const answer = this.queue
      .then(() => this.answer(request))
      .catch((error: Error) => refusal(error.message));
    this.queue = answer;
    return answer;
  }

  private async answer(request: Request): Promise<Answer> {
    const late = "step" in request && request.step !== this.start + this.played.length;
    if (late) return refusal(t("room.moved_on"));
    switch (request.type) {
      case "act":
        return this.play([request.action]);
      case "play_line":
        return this.play(request.actions);
      case "settle":
        return this.play(this.you.value.plan ?? []);
      case "set_orders":
        return this.play([], { bid_limit: request.leave_auction ? 0 : request.bid_limit });
      case "play_plan": {
        const { plan } = await this.analyse({ plan: request.levels });
        const agreed = plan?.actions.length && plan.cash === request.cash;
        return agreed ? this.play(plan.actions) : refusal(reasonOf(plan) || t("room.plan_changed"));
      }
      case "ask_plan":
        return {
          ...DONE,
          plan: (await this.analyse({ plan: request.levels, plan_first: request.first })).plan,
        };
      case "ask_quote":
        return { ...DONE, quote: (await this.analyse({ quote: request.action })).quote };
      case "ask_terms":
        return { ...DONE, terms: (await this.analyse({ terms: request.action })).terms };
      case "ask_hint": {
        const { lines, why, why_phrase = null, close } = await this.analyse({ lines: true });
        if (!why) return refusal(t("hint.not_now"));
        const [{ actions, text, phrase }] = lines;
        const hint = { action: actions[0], text, phrase, why, why_phrase, lines, close: !!close };
        return { ...DONE, hint };
      }
      default:
        return refusal(t("hint.not_now"));
    }
  }

  private analyse(question: object, moves: m.Action[] = []): Promise<m.Analysis> {
    const asked = { seat: this.seat, answer_from: this.start, lines: false, ...question };
    const query = new URLSearchParams(
      Object.entries(asked).map(([key, value]) => [key, JSON.stringify(value ?? null)]),
    );
    const actions = [...(this.record.actions ?? []), ...this.played, ...moves];
    return ask("POST", `/api/analysis?${query}`, { ...this.record, actions });
  }

  /** A request that fails changes nothing, so the player can just move again. */
  private async play(moves: m.Action[], question = {}): Promise<m.Done> {
    const beats_from = this.start + this.played.length;
    const found = await this.analyse({ beats_from, ...question }, moves);
    const { step, rules, options, untradable, debt_plan, beats, attempt = null } = found;
    this.played = [...this.played, ...moves, ...(attempt?.replies ?? [])];
    const { seat, record } = this;
    const seats = record.players.map((player, at) =>
      seatOf(player, at === seat ? null : (player.bot ?? STAND_IN)),
    );
    // The next decision is not part of the answer, so it is kept off the stage.
    const next = attempt?.complete && !["roll", "manage"].includes(found.view.waiting?.for ?? "");
    const view = next ? { ...found.view, waiting: null } : found.view;
    this.show(
      {
        version: step,
        room: {
          phase: "live",
          rules,
          seats,
          board: record.board ?? DEFAULT_BOARD,
          unrated: "record",
        },
        you: { member: 1, seat, options, plan: debt_plan, may_hint: true },
        game: { step, view, untradable },
        beats,
      },
      () => {
        this.attempt.value = attempt;
      },
    );
    return DONE;
  }
}
