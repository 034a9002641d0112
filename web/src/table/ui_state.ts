import { signal } from "@preact/signals";
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Room, RoomContext } from "../game/socket";
import type { GameSource, TableInfo } from "../game/source";
import { readStored, store } from "../lib/prefs";
import type { Moment, Phrase, Plan, View } from "../protocol/messages";
import { isolated, t } from "../text/t";
import { NO_WISH, type Wish } from "./manage/levels";
import type { Prompt } from "./prompts";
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
  /** It came in the maker's turn, and is old news once that is over. */
  ownTurn: boolean;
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
  readonly plan = signal<(Plan & { current: boolean }) | null>(null);
  readonly sought = signal<number | null>(null);
  readonly moment = signal<{ moments: Moment[]; ms: number } | null>(null);
  readonly zoomed = signal(false);
  /** A player who is out has chosen to watch. */
  readonly watching = signal(false);
  /** The results show the board when it was most built up, and not as the game ended. */
  readonly atHeight = signal(true);
  /** Whether this phone shows only the player's hand, with the board on a TV. */
  readonly hand = signal(false);
  /** For a screen built on the table: a line above the stage, and what replaces the player's moves. */
  readonly banner = signal<ComponentChildren>(null);
  readonly prompt = signal<Prompt | null>(null);
  /** For the same: what takes the place of the dock's status and of Trade's title, spaces to light, and more for the menu. */
  readonly guide = signal<ComponentChildren>(null);
  readonly lit = signal<readonly number[]>([]);
  readonly menu = signal<ComponentChildren>(null);
  /** The banner of a game over days, or of a vote on the pace. */
  readonly paceBanner = signal<ComponentChildren>(null);
  /** The lowest of the banners. */
  readonly tip = signal<ComponentChildren>(null);

  private interrupted: { wish: Wish; turn?: number } | null = null;

  constructor(readonly source: GameSource) {
    this.hand.value = readStored<string>("hand") === source.code;
    this.drafts = new Drafts(source.code);
  }

  showHand(on: boolean): void {
    this.hand.value = on;
    store("hand", on ? this.source.code : null);
  }

  show(sheet: SheetName | null): void {
    this.sheet.value = sheet;
  }

  /** Closing Manage drops its plan, so that no plan is confirmed while it is hidden. */
  open(panel: Panel | null, sheet: SheetName | null = null): void {
    if (panel !== "manage") this.wish.value = NO_WISH;
    else this.resumePlan();
    if (panel) this.zoomed.value = false;
    this.sheet.value = sheet;
    this.panel.value = panel;
  }

  /** Closes the panel for a decision. A plan in Manage is kept until the end of the turn. */
  interrupt(): void {
    const wish = this.wish.value;
    if (wish !== NO_WISH) this.interrupted = { wish, turn: this.source.playback.view.value?.turns };
    this.open(null, this.sheet.value);
  }

  private resumePlan(): void {
    const { wish, turn } = this.interrupted ?? {};
    if (wish && turn === this.source.playback.view.value?.turns) this.wish.value = wish;
    this.interrupted = null;
  }

  tradeWith(seat: number, partner: number): void {
    this.drafts.choose(seat, partner);
    this.open("trade");
  }
}

export const DeskContext = createContext<Desk>(null as never);

export interface AtTable {
  source: GameSource;
  /** The same source if it is a room, with people, clocks and standing orders. Otherwise null. */
  room: Room | null;
  desk: Desk;
  info: TableInfo;
  view: View;
  /** Null for a spectator. */
  seat: number | null;
  /** The seat, while its player is still in a live game, and has the device. */
  playing: number | null;
}

export function useTable(): AtTable {
  const room = useContext(RoomContext);
  const desk = useContext(DeskContext);
  const { source } = desk;
  const info = source.info.value as TableInfo;
  const view = source.playback.view.value as View;
  const { seat } = source.you.value;
  const stillIn = seat !== null && info.phase === "live" && !view.players[seat].out;
  const playing = stillIn && !source.device.handingOver.value && !desk.prompt.value ? seat : null;
  return { source, room, desk, info, view, seat, playing };
}

/** The open decision, unless the table is still showing what led to it. */
export function decisionOf({ source, view }: AtTable) {
  return source.playback.beat.value ? null : view.waiting;
}

export function isMyMove(table: AtTable): boolean {
  const { playing, info } = table;
  if (playing === null || info.paused || info.seats[playing].stand_in) return false;
  return decisionOf(table)?.seats.includes(playing) ?? false;
}

/** Whether this player has gone out of a game that goes on, and is still to be told of it. */
export function hasJustGoneOut({ desk, info, view, seat }: AtTable): boolean {
  if (seat === null || info.phase !== "live" || desk.watching.value) return false;
  return view.players[seat].out && info.seats[seat].exit !== null;
}

/** Whether "you" can only mean this seat: it is this device's, and nobody else looks at it. */
export function isYou({ source, room, seat: own }: AtTable, seat: number): boolean {
  return seat === own && !source.device.shared.value && !room?.screen;
}

/** A line that speaks to a player. Where several look at the screen, it begins with whose it is. */
export function addressed(table: AtTable, line: string, seat = table.seat): string {
  if (seat === null || isYou(table, seat)) return line;
  return t("device.to", { name: isolated(table.info.seats[seat].name), line });
}
