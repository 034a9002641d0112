import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { readStored, store } from "../lib/prefs";
import type { Moment, Phrase, Plan, RoomView, View } from "../protocol/messages";
import { type Room, RoomContext } from "../room/room";
import { NO_WISH, type Wish } from "./manage/levels";
import { Drafts } from "./trade/drafts";

export type SheetName =
  | { kind: "menu" | "log" | "chat" | "people" | "verify" | "hint" }
  | { kind: "space"; space: number }
  | { kind: "player"; seat: number };

export type Panel = "manage" | "trade" | "counter";

/** An offer of `maker` was rejected by `seat`. A bot gives its reason. */
export interface Rejection {
  maker: number;
  seat: number;
  words?: Phrase | null;
}

/** This player's open panels and drafts. The server never sees them. */
export class Desk {
  readonly panel = signal<Panel | null>(null);
  readonly sheet = signal<SheetName | null>(null);
  readonly drafts: Drafts;
  readonly rejection = signal<Rejection | null>(null);
  /** The mortgages to lift on accepting the open offer. */
  readonly lift = signal<number[]>([]);
  /** The bid as typed, and the street that a building would go on. */
  readonly bid = signal("");
  readonly site = signal<number | null>(null);
  /** The plan being made in Manage, what the server says of it, and a deed to bring into view. */
  readonly wish = signal<Wish>(NO_WISH);
  readonly plan = signal<(Plan & { fresh: boolean }) | null>(null);
  readonly sought = signal<number | null>(null);
  readonly moment = signal<{ moments: Moment[]; ms: number } | null>(null);
  readonly zoomed = signal(false);
  /** A player who is out has chosen to watch. */
  readonly watching = signal(false);
  /** The results show the board at its height, and not as the game ended. */
  readonly atHeight = signal(true);
  /** Whether the board is left to the TV. */
  readonly hand = signal(false);

  private interrupted: { wish: Wish; turn?: number } | null = null;

  constructor(private readonly room: Room) {
    this.hand.value = readStored<string>("hand") === room.code;
    this.drafts = new Drafts(room.code);
  }

  showHand(on: boolean): void {
    this.hand.value = on;
    store("hand", on ? this.room.code : null);
  }

  show(sheet: SheetName | null): void {
    this.sheet.value = sheet;
  }

  /** A plan goes with its panel, so that none is confirmed out of sight. */
  open(panel: Panel | null, sheet: SheetName | null = null): void {
    if (panel !== "manage") this.wish.value = NO_WISH;
    else this.resumePlan();
    if (panel) this.zoomed.value = false;
    this.sheet.value = sheet;
    this.panel.value = panel;
  }

  /** Clears the desk for a decision. Manage opens on its plan again, later in the same turn. */
  interrupt(): void {
    const wish = this.wish.value;
    if (wish !== NO_WISH) this.interrupted = { wish, turn: this.room.playback.view.value?.turns };
    this.open(null, this.sheet.value);
  }

  private resumePlan(): void {
    const { wish, turn } = this.interrupted ?? {};
    if (wish && turn === this.room.playback.view.value?.turns) this.wish.value = wish;
    this.interrupted = null;
  }

  tradeWith(seat: number, partner: number): void {
    this.drafts.choose(seat, partner);
    this.open("trade");
  }
}

export const DeskContext = createContext<Desk>(null as never);

export interface AtTable {
  room: Room;
  desk: Desk;
  info: RoomView;
  view: View;
  /** Null for a spectator. */
  seat: number | null;
  /** The seat, while its player is still in a live game, and has the device. */
  playing: number | null;
}

export function useTable(): AtTable {
  const room = useContext(RoomContext);
  const info = room.info.value as RoomView;
  const view = room.playback.view.value as View;
  const { seat } = room.you.value;
  const stillIn = seat !== null && info.phase === "live" && !view.players[seat].out;
  const playing = stillIn && !room.device.handingOver.value ? seat : null;
  return { room, desk: useContext(DeskContext), info, view, seat, playing };
}

/** The open decision, unless the table is still showing what led to it. */
export function decisionOf({ room, view }: AtTable) {
  return room.playback.beat.value ? null : view.waiting;
}

export function isMyMove(table: AtTable): boolean {
  const { playing, info } = table;
  if (playing === null || info.paused || info.seats[playing].stand_in) return false;
  return decisionOf(table)?.seats.includes(playing) ?? false;
}

/** Whether this player has gone out of a game that goes on, and is still to be told of it. */
export function hasFallen({ desk, info, view, seat }: AtTable): boolean {
  if (seat === null || info.phase !== "live" || desk.watching.value) return false;
  return view.players[seat].out && info.seats[seat].exit !== null;
}
