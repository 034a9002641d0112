import { type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { readStored, store } from "../lib/prefs";
import type { Phrase, RoomView, View } from "../protocol/messages";
import { type Room, RoomContext } from "../room/room";
import { counterTo, type Draft, NO_DRAFT, termsOf } from "./deal";

export type SheetName =
  | { kind: "menu" | "log" | "chat" | "people" | "verify" | "hint" }
  | { kind: "space"; space: number }
  | { kind: "player"; seat: number };

/** This player's open panels and drafts. The server never sees them. */
export class Desk {
  readonly panel = signal<"manage" | "trade" | null>(null);
  readonly sheet = signal<SheetName | null>(null);
  /** The seat whose draft was just sent and turned down. */
  readonly refused = signal<number | null>(null);
  /** The mortgages to lift on accepting the open offer. */
  readonly lift = signal<number[]>([]);
  /** The bid as typed, and the street that a building would go on. */
  readonly bid = signal("");
  readonly site = signal<number | null>(null);

  /** Whether the board is left to the TV. */
  readonly hand = signal(false);
  private readonly drafts = new Map<number | null, Signal<Draft>>();

  constructor(private readonly room: Room) {
    this.hand.value = readStored<string>("hand") === room.code;
  }

  get draft(): Signal<Draft> {
    return this.draftOf(this.room.you.value.seat);
  }

  /** Players who share a device do not share a draft. */
  draftOf(seat: number | null): Signal<Draft> {
    const draft = this.drafts.get(seat) ?? signal(NO_DRAFT);
    this.drafts.set(seat, draft);
    return draft;
  }

  /** A bot's reason for rejecting a draft stays with it, to be read while it is edited. */
  keepRefusal(seat: number, to: number, words: Phrase): void {
    const draft = this.draftOf(seat);
    const view = this.room.playback.view.value;
    if (!view || draft.value.to !== to) return;
    const { give, take } = termsOf(draft.value, view, seat, to);
    const lastTurn = view.turns + view.players.length - 1;
    const answer = { words, to, give, take, view, promised: false, lastTurn };
    draft.value = { ...draft.value, answer };
  }

  showHand(on: boolean): void {
    this.hand.value = on;
    store("hand", on ? this.room.code : null);
  }

  show(sheet: SheetName | null): void {
    this.sheet.value = sheet;
  }

  open(panel: "manage" | "trade" | null): void {
    const waiting = this.room.playback.view.value?.waiting;
    if (panel === "trade" && waiting?.for === "trade" && this.room.option("counter")) {
      this.draft.value = counterTo(waiting);
    }
    this.sheet.value = null;
    this.panel.value = panel;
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
