import { useEffect } from "preact/hooks";
import { spellCode } from "../lib/codes";
import { layout, useTitle, useWakeLock } from "../lib/screen";
import { sound } from "../lib/sounds";
import { toast } from "../lib/toast";
import type { Beat } from "../protocol/messages";
import { tell } from "../text/phrase";
import { isolated, t } from "../text/t";
import { NO_DRAFT } from "./deal";
import { isMyMove, useTable } from "./desk";
import { accompany } from "./effects";

/** Signals the player's move by title and sound, and closes stale panels and drafts. */
export function Attention() {
  const table = useTable();
  const { room, desk, info, view, seat, playing } = table;
  const mine = isMyMove(table) || room.device.handingOver.value;
  const owed = room.option("claim") !== undefined;
  const { waiting } = view;
  const knocker = room.hosting && info.members.findLast((member) => member.knocking)?.name;
  const myTurn = playing !== null && view.turn === playing;

  useWakeLock(info.phase === "live");
  useTitle(
    mine || owed
      ? `● ${t("table.your_move")}`
      : info.phase === "over"
        ? t("table.over")
        : spellCode(room.code),
  );
  const called = owed || myTurn || mine;
  useEffect(() => {
    if (called) sound("turn");
  }, [called, seat]);
  useEffect(() => {
    if (knocker) toast(t("table.knocker", { name: isolated(knocker) }));
  }, [knocker]);

  // Close any open panel when my decision begins or ends.
  let matter = owed ? "claim" : playing === null ? "out" : "";
  if (waiting?.for === "bid") matter = `bid ${waiting.lot}`;
  else if (waiting && playing !== null && waiting.seats.includes(playing)) {
    if (waiting.for === "trade") matter = JSON.stringify(waiting);
    if (waiting.for === "buy" || waiting.for === "debt") matter = waiting.for;
  }
  useEffect(() => {
    desk.panel.value = null;
    desk.lift.value = [];
    desk.bid.value = "";
  }, [matter, seat]);
  useEffect(() => {
    if (owed) desk.show(null);
  }, [owed]);

  useEffect(() => {
    const watch = (beat: Beat) => {
      const { event } = beat;
      accompany(beat, seat);
      if (event?.event === "rejected") desk.refused.value = event.maker;
      else if (event?.event === "offered" || event?.event === "threw") desk.refused.value = null;
      if (event?.event === "rejected" && beat.remark_phrase) {
        desk.keepRefusal(event.maker, event.seat, beat.remark_phrase);
        // Only a wide screen shows the log, and the stage may be taken by a deed or a debt.
        if (event.maker === seat && layout.value !== "wide") {
          const name = isolated(info.seats[event.seat].name);
          toast(t("terms.rejected", { name, reason: tell(beat.remark_phrase) }));
        }
      }
      if (event?.event === "threw" && event.seat === seat) desk.panel.value = null;
      if (event?.event === "traded") {
        for (const party of [event.maker, event.taker]) desk.draftOf(party).value = NO_DRAFT;
      }
    };
    room.watchers.add(watch);
    return () => void room.watchers.delete(watch);
  }, [room, desk, seat]);
  return null;
}
