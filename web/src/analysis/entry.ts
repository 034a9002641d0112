import { signal } from "@preact/signals";
import type { Deal, Position } from "../game/position";
import { BadCode, codeOf, readCode } from "../game/positionLink";
import { readStored, store } from "../lib/prefs";
import { toast } from "../lib/toast";
import { SPACES } from "../protocol/facts";
import { board } from "../text/board";
import { t } from "../text/t";
import { chosenBoard } from "../town/choice";
import { isBuiltOn, withBuyerPaying, withDealt, withParty } from "./deal";
import { built, emptyPosition, painted, standingOn, withDeed } from "./edits";
import { setAside, setAsideCodes } from "./setAside";

export type Brush = "deeds" | "houses" | "mortgages" | "cash" | "tokens";

const STORED = "analysis";
const USUAL_PLAYERS = 4;
const MOST_UNDONE = 200;

/** The position being entered, and what a tap does to it. This browser keeps it over a reload. */
export class Entry {
  readonly position = signal(storedPosition());
  readonly earlier = signal<Position[]>([]);
  readonly brush = signal<Brush>("deeds");
  readonly seat = signal(0);
  /** The buildings that a tap puts on a street. */
  readonly level = signal(3);
  /** What was wrong with the link that was last opened. */
  readonly badLink = signal<BadCode | null>(null);
  /** Until the first change: a replay has opened an earlier position than it showed. */
  readonly wentBack = signal(false);
  /** Until the first change: the position before this one has been set aside. */
  readonly replaced = signal(false);
  private typing = "";

  constructor() {
    board.value = this.position.value.board;
  }

  /** Changes that follow each other in one `field` are undone together. */
  change(next: Position, field = ""): void {
    if (!field || field !== this.typing) {
      this.earlier.value = [...this.earlier.value.slice(-MOST_UNDONE), this.position.value];
    }
    this.typing = field;
    this.take(next);
  }

  undo(): void {
    const last = this.earlier.value.at(-1);
    this.earlier.value = this.earlier.value.slice(0, -1);
    this.typing = "";
    if (last) this.take(last);
  }

  /** A bad code leaves the position as it is. */
  open(code: string, wentBack: boolean): void {
    try {
      this.replaceWith(readCode(code), true);
      this.badLink.value = null;
      this.wentBack.value = wentBack;
    } catch (error) {
      if (!(error instanceof BadCode)) throw error;
      this.badLink.value = error;
    }
  }

  /** The positions that links have replaced, the newest first. */
  get setAside(): Position[] {
    return setAsideCodes().flatMap((code) => positionOf(code) ?? []);
  }

  /** Show another position, and set aside whatever had been entered. */
  replaceWith(next: Position, byLink = false): void {
    // Another tab may have stored a position since this one was loaded.
    const entered = [this.position.value, storedPosition()].filter(isEntered).map(codeOf);
    this.change(next);
    this.replaced.value = setAside(entered, codeOf(next), byLink);
  }

  changeDeal(deal: Deal | null, field = ""): void {
    this.change({ ...this.position.value, deal }, field);
  }

  nextPlayer(): void {
    this.seat.value = (this.seat.value + 1) % this.position.value.players.length;
  }

  tapPlayer(seat: number): void {
    const position = this.position.value;
    if (position.deal) this.changeParties(withParty(position, position.deal, seat));
    else this.seat.value = seat;
  }

  tapSpace(space: number): void {
    const [position, brush, seat] = [this.position.value, this.brush.value, this.seat.value];
    const { deal, deeds } = position;
    if (!deal && brush === "tokens") {
      this.change(standingOn(position, seat, space));
      this.nextPlayer();
    } else if (!deal && brush === "cash") {
      this.seat.value = deeds[space]?.owner ?? seat;
    } else if (!SPACES[space].price) {
      toast(t("analysis.no_deed"));
    } else if (!deal && brush === "deeds") {
      this.change(painted(position, space, seat));
    } else if (!deeds[space]) {
      toast(t("analysis.no_owner"));
    } else if (deal) {
      if (isBuiltOn(position, space) && !deal.deeds.includes(space)) toast(t("trade.built"));
      else this.changeParties(withDealt(position, deal, space));
    } else if (brush === "mortgages") {
      this.change(withDeed(position, space, { mortgaged: !deeds[space].mortgaged }));
    } else if (SPACES[space].type === "street" || !this.level.value) {
      this.change(built(position, space, this.level.value));
    } else {
      toast(t("analysis.no_street"));
    }
  }

  private changeParties(deal: Deal | null): void {
    if (deal) this.changeDeal(withBuyerPaying(this.position.value, deal));
    else toast(t("analysis.only_two"));
  }

  private take(position: Position): void {
    this.seat.value = Math.min(this.seat.value, position.players.length - 1);
    this.position.value = position;
    this.wentBack.value = this.replaced.value = false;
    board.value = position.board;
    store(STORED, codeOf(position));
  }
}

function positionOf(code: string): Position | null {
  try {
    return readCode(code);
  } catch {
    return null;
  }
}

function storedPosition(): Position {
  const stored = positionOf(readStored<string>(STORED) ?? "");
  return stored ?? emptyPosition(USUAL_PLAYERS, chosenBoard.value);
}

function isEntered(position: Position): boolean {
  const { players, board, rules } = position;
  return codeOf(position) !== codeOf(emptyPosition(players.length, board, rules));
}
