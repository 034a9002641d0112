import { signal } from "@preact/signals";
import { ask } from "../api/http";
import { DEFAULT_BOARD } from "../protocol/facts";
import type * as m from "../protocol/messages";
import { reasonOf } from "../text/phrase";
import { t } from "../text/t";
import { refusal, seatOf } from "./roomPlaceholders";
import { type Answer, GameSource, type Request } from "./source";

/** A record's position (docs/record.md). What is left out is as in a new game. */
export interface StartPosition {
  turn?: number;
  players?: Partial<Omit<m.PlayerView, "assets" | "worth">>[];
  deeds?: Record<number, { owner: number; level?: number; mortgaged?: boolean }>;
  pot?: number;
  turns?: number;
  rent_percent?: number;
}

/** The keys of a record that the client reads or writes. The others are sent on as they are. */
export interface GameRecord {
  format: number;
  players: { name: string; token: m.Token; bot?: m.BotSpec }[];
  settings?: Partial<m.Settings>;
  board?: m.RoomView["board"];
  position?: StartPosition;
  seed?: string;
  dice?: Throw[];
  chance?: string[];
  chest?: string[];
  actions?: m.Action[];
}

export type Throw = [number, number];

/** All that a source needs to come back to a position. */
export interface Progress {
  record: GameRecord;
  played: m.Action[];
  thrown: Throw[];
}

/** The log opens with the beats of this many earlier actions. */
const EARLIER_STEPS = 40;
/** The player's number, as if in a room. */
const MEMBER = 1;
const DONE: m.Done = { type: "done", id: "" };

/** Ask the analysis route about a record's end. docs/analysis.md lists the questions. */
export function analyse(record: GameRecord, question: object = {}): Promise<m.Analysis> {
  const asked = Object.entries({ lines: false, ...question });
  const query = new URLSearchParams(
    asked.map(([key, value]) => [key, JSON.stringify(value ?? null)]),
  );
  return ask("POST", `/api/analysis?${query}`, record);
}

/**
 * A game that goes on from a record's end, played by `POST /api/analysis`. The server keeps
 * nothing, so each request has the record and all the moves since. A subclass says who moves.
 */
export abstract class AnalysisSource extends GameSource {
  /** What the server says of the position. It changes once the table has shown the way there. */
  readonly found = signal<m.Analysis | null>(null);
  /** The actions since the record's end, with any replies. */
  played: m.Action[] = [];
  /** The dice of those actions. */
  private thrown: Throw[] = [];
  /** Whether the table offers hints. */
  hints = true;
  /** Commands wait for each other, since each builds on `played`. */
  private queue: Promise<unknown> = Promise.resolve();
  /** By seat, for the open auction. */
  private readonly bidLimits = new Map<number, number>();
  private lot: m.ForBid["lot"] | null = null;

  /** `seat` is the player's. With null, they move for whichever seat the game waits on. */
  constructor(
    code: string,
    protected record: GameRecord,
    readonly seat: number | null,
  ) {
    super(code);
  }

  /** The step at the record's end. */
  get start(): number {
    return this.record.actions?.length ?? 0;
  }

  /** The record with everything that has been played since. */
  get soFar(): GameRecord {
    return { ...this.record, actions: [...(this.record.actions ?? []), ...this.played] };
  }

  /** Show the end of the record, or of another. Throws an `Error` whose message is fit to show. */
  open(record = this.record): Promise<void> {
    return this.inTurn(() => this.jumpTo({ record, played: [], thrown: [] }));
  }

  ask(request: Request): Promise<Answer> {
    return this.inTurn(() => this.answer(request)).catch((error: Error) => refusal(error.message));
  }

  /** The step that the server has reached. The table may still be on its way there. */
  protected get reached(): number {
    return this.start + this.played.length;
  }

  /** What every request of this source asks. */
  protected standing(_record: GameRecord): object {
    return { seat: this.seat };
  }

  protected inTurn<T>(job: () => Promise<T>): Promise<T> {
    const done = this.queue.then(job);
    this.queue = done.catch(() => {});
    return done;
  }

  protected get progress(): Progress {
    return { record: this.record, played: this.played, thrown: this.thrown };
  }

  /** Lay the next throw. It needs a record that has no actions of its own. */
  protected loadDice(dice: Throw): void {
    this.record = { ...this.record, dice: [...this.thrown, dice] };
  }

  /** Show another position at once, with its own log. */
  protected async jumpTo({ record, played, thrown }: Progress): Promise<void> {
    const actions = [...(record.actions ?? []), ...played];
    const beats_from = Math.max(0, actions.length - EARLIER_STEPS);
    const found = await analyse({ ...record, actions }, { ...this.standing(record), beats_from });
    this.playback.jump();
    this.log.clear();
    this.bidLimits.clear();
    [this.record, this.played, this.thrown] = [record, played, thrown];
    for (const beat of found.beats ?? []) this.log.add(beat, found.step);
    this.take({ ...found, beats: [] });
  }

  /** A request that fails changes nothing, so the player can just move again. */
  protected async play(moves: m.Action[], question = {}): Promise<m.Done> {
    const found = await this.analyse({ beats_from: this.reached, ...question }, moves);
    this.played = [...this.played, ...moves];
    const events = found.beats?.map(({ event }) => event) ?? [];
    const throws = events.flatMap((event) => (event?.event === "threw" ? [event.dice] : []));
    this.thrown = [...this.thrown, ...throws];
    this.take(found);
    return DONE;
  }

  /** The player's order for the open auction. With 0 they leave it. */
  protected bidUpTo(limit?: number | null): Promise<m.Done> {
    const seat = this.you.value.seat ?? 0;
    if (limit === null || limit === undefined) this.bidLimits.delete(seat);
    else this.bidLimits.set(seat, limit);
    return this.play([]);
  }

  /** The bot that a seat is shown as. */
  protected botAt(seat: number): m.BotSpec | null {
    return (seat !== this.seat && this.record.players[seat].bot) || null;
  }

  /** The position as the table is to show it. */
  protected staged(found: m.Analysis): m.View {
    return found.view;
  }

  /** Called once the table has shown a position. */
  protected shown(_found: m.Analysis): void {}

  private async answer(request: Request): Promise<Answer> {
    // As in a room, an order may follow bids that its sender has not yet seen.
    const late =
      request.type !== "set_orders" && "step" in request && request.step !== this.reached;
    if (late) return refusal(t("room.moved_on"));
    switch (request.type) {
      case "act":
        return this.play([request.action]);
      case "play_line":
        return this.play(request.actions);
      case "settle":
        return this.play(this.you.value.plan ?? []);
      case "set_orders":
        return this.bidUpTo(request.leave_auction ? 0 : request.bid_limit);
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
    const { actions = [], ...record } = this.soFar;
    const asked = { ...this.standing(this.record), ...question };
    return analyse({ ...record, actions: [...actions, ...moves] }, asked);
  }

  private take(found: m.Analysis): void {
    const { step, rules, seat, options, untradable, debt_plan, beats, attempt } = found;
    this.played = [...this.played, ...(attempt?.replies ?? [])];
    // A bankrupt's deeds are auctioned one after another, and a limit is for one of them.
    const lot = found.view.waiting?.for === "bid" ? found.view.waiting.lot : null;
    if (lot !== this.lot) this.bidLimits.clear();
    this.lot = lot;
    const limit = this.bidLimits.get(seat ?? -1);
    const orders = { bid_limit: limit || null, leave_auction: limit === 0 } as m.Orders;
    const { players, board = DEFAULT_BOARD } = this.record;
    const seats = players.map((player, at) => ({
      ...seatOf(player, this.botAt(at)),
      member: at === this.seat ? MEMBER : null,
    }));
    this.show(
      {
        version: step,
        room: { phase: "live", rules, seats, board, unrated: "record" },
        you: { member: MEMBER, seat, options, orders, plan: debt_plan, may_hint: this.hints },
        game: { step, view: this.staged(found), untradable },
        beats,
      },
      () => {
        this.found.value = found;
        this.shown(found);
        if (limit !== undefined) this.bidFor(found, limit);
      },
    );
  }

  private bidFor({ step, seat, view, options }: m.Analysis, limit: number): void {
    if (seat === null || !view.waiting?.seats.includes(seat)) return;
    const bid = options.find(
      (one) => one.do === "bid" && !one.refusal && (one.least ?? 0) <= limit,
    );
    const action: m.Action = bid
      ? { do: "bid", seat, amount: bid.least ?? 0, space: bid.space ?? undefined }
      : { do: "pass", seat };
    // If it is refused, another move came first, and its position is bid on in turn.
    this.ask({ type: "act", step, action });
  }
}
