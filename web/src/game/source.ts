import { signal } from "@preact/signals";
import { Playback } from "../board/playback";
import { reducedMotion } from "../lib/screen";
import { toast } from "../lib/toast";
import type * as m from "../protocol/messages";
import { board } from "../text/board";
import { reasonOf } from "../text/phrase";
import { Device } from "./device";
import { Log } from "./log";

type Without<T, K extends string> = T extends unknown ? Omit<T, K> : never;
type OnlySome<T, K extends keyof T> = Pick<T, K> & Partial<T>;
export type Request = Without<m.Command, "id">;
export type Move = Without<m.Action, "seat">;
export type Answer = m.Done | m.CommandRefused;

/** What every source knows of its game. Only a room has the other keys. */
export type TableInfo = OnlySome<m.RoomView, "phase" | "rules" | "seats">;
type Position = OnlySome<m.GameView, "step" | "view">;

interface Update<Info> extends Omit<m.Update, "type" | "room" | "game"> {
  room?: Info | null;
  game?: Position | null;
}

/**
 * Where a table gets its game from, and sends its commands to: a room's socket, a replay, or the
 * analysis route. A subclass answers `ask`, and gives each new position to `show`.
 */
export abstract class GameSource<Info extends TableInfo = TableInfo> {
  readonly info = signal<Info | null>(null);
  /** `heard` is when the update came, which its times count from. */
  readonly game = signal<(Position & { heard: number }) | null>(null);
  readonly device = new Device();
  /** The player for whom this device acts now. */
  readonly you = this.device.active;
  readonly log = new Log();
  readonly playback = new Playback(() => reducedMotion.value || document.hidden);
  /** Told of each beat as it is animated. */
  readonly onShown = new Set<(beat: m.Beat) => void>();
  /** Told of every beat as it enters the log, even one that the table jumps over. */
  readonly onLogged = new Set<(beat: m.Beat) => void>();
  /** Whether a move is on its way to the server. */
  moving = false;
  /** Whether a player may have bids made for them. */
  readonly autoBids: boolean = true;

  /** `code` is that of the room in which the game is or was played. */
  constructor(readonly code: string) {}

  /** The answer to a command, whether it was done or refused. */
  abstract ask(request: Request): Promise<Answer>;

  close(): void {
    this.onShown.clear();
    this.onLogged.clear();
    this.playback.jump();
  }

  get step(): number {
    return this.game.value?.step ?? 0;
  }

  option(verb: m.Action["do"], space?: number): m.Option | undefined {
    return this.you.value.options?.find(
      (option) => option.do === verb && (space === undefined || option.space === space),
    );
  }

  /** Null if it was refused, and then the player has been told why. */
  async send(request: Request): Promise<m.Done | null> {
    const answer = await this.ask(request);
    if (answer.type === "done") return answer;
    toast(reasonOf(answer));
    return null;
  }

  /** Sends one move at a time, since a second from the same position could only be refused. */
  async move(request: Request): Promise<boolean> {
    if (this.moving) return false;
    this.moving = true;
    const done = await this.send(request);
    this.moving = false;
    return done !== null;
  }

  act(move: Move, player = this.you.value): Promise<boolean> {
    const action = { ...move, seat: player.seat } as m.Action;
    return this.move({ type: "act", step: this.step, action, by: player.member });
  }

  order(orders: Omit<m.SetOrders, "type" | "id" | "step">): Promise<m.Done | null> {
    return this.send({ type: "set_orders", step: this.step, ...orders });
  }

  /** Animates the update's beats. Only then do the signals take its position. */
  protected show(update: Update<Info>, onEnd?: () => void): void {
    const { version, you, others = [], room, game, beats } = update;
    const heard = performance.now();
    if (room?.board) board.value = room.board;
    this.playback.play({
      view: game?.view ?? null,
      beats: beats ?? [],
      onShow: (beat) => {
        for (const listener of this.onShown) listener(beat);
      },
      onTell: (beat) => {
        this.log.add(beat, version);
        for (const listener of this.onLogged) listener(beat);
      },
      onEnd: () => {
        if (room) this.info.value = room;
        this.device.follow([you, ...others], game?.view, this.info.value?.seats ?? []);
        this.game.value = game ? { ...game, heard } : null;
        onEnd?.();
      },
    });
  }
}
