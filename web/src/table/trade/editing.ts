import { toast } from "../../lib/toast";
import { t } from "../../text/t";
import type { AtTable } from "../ui_state";
import { type Draft, withDeed } from "./deal";

/** The draft that the editor has open. */
export interface Editing {
  seat: number;
  to: number;
  countering: boolean;
  draft: Draft;
  change: (draft: Draft) => void;
}

export function editingOf(table: AtTable): Editing | null {
  const { desk, view, playing: seat } = table;
  const [panel, offer] = [desk.panel.value, view.waiting];
  if (seat === null) return null;
  if (panel === "trade") return offerTo(table, seat, desk.drafts.partner(seat, view));
  if (panel !== "counter" || offer?.for !== "trade" || offer.seats[0] !== seat) return null;
  const change = (draft: Draft) => desk.drafts.setCounter(offer, draft);
  return { seat, to: offer.from, countering: true, draft: desk.drafts.counter(offer), change };
}

function offerTo({ source, desk }: AtTable, seat: number, to: number): Editing {
  const change = (draft: Draft) => {
    // Cancel the queued offer, since it would no longer match the draft.
    const queued = source.you.value.orders?.offer;
    if (queued?.action.to === to) {
      source.send({ type: "queue_offer", action: null });
      if (!queued.dropped) toast(t("trade.unqueued"));
    }
    desk.drafts.setOffer(seat, to, draft);
  };
  return { seat, to, countering: false, draft: desk.drafts.offer(seat, to), change };
}

/** Opens the editor with a deed in the deal. Another player's deed makes them the partner. */
export function tradeDeed(table: AtTable, seat: number, deed: number): void {
  const { desk, view } = table;
  const { owner } = view.deeds[deed];
  const side = owner === seat ? "give" : "take";
  const to = owner === seat ? desk.drafts.partner(seat, view) : owner;
  const { draft, change } = offerTo(table, seat, to);
  if (!draft[side].deeds.includes(deed)) change(withDeed(draft, side, deed));
  desk.tradeWith(seat, to);
}

/** A tile picked while the editor is open. False if it cannot be part of this deal. */
export function pickDeed(table: AtTable, editing: Editing, deed: number): boolean {
  const { seat, to, countering, draft, change } = editing;
  const owner = table.view.deeds[deed]?.owner;
  if (owner === undefined || table.source.game.value?.untradable?.includes(deed)) return false;
  if (owner === seat || owner === to)
    change(withDeed(draft, owner === seat ? "give" : "take", deed));
  else if (countering) return false;
  else tradeDeed(table, seat, deed);
  return true;
}
