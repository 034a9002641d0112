import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { alertIfHidden } from "../lib/alerts";
import { spellCode } from "../lib/codes";
import { prefs } from "../lib/prefs";
import { reducedMotion, useTitle, useWakeLock } from "../lib/screen";
import { sound } from "../lib/sounds";
import { toast } from "../lib/toast";
import type { Beat } from "../protocol/messages";
import { isolated, t } from "../text/t";
import { accompany } from "./beatEffects";
import { Cast } from "./cast/Cast";
import { isPlanning, usePlan } from "./manage/planning";
import { stageContentOf } from "./Stage";
import { type AtTable, decisionOf, isMyMove, useTable } from "./ui_state";

/** With reduced motion nothing waits for a moment, so it stays long enough to be read. */
const STILL_MOMENT_MS = 1800;

/** Signals the player's move by title, sound and alert, and keeps the desk in step with the game. */
export function TableEffects({ title }: { title: string }) {
  const table = useTable();
  const { source, room, info, view, seat, playing } = table;
  const mine = isMyMove(table) || source.device.handingOver.value;
  const owed = source.option("claim") !== undefined;
  const knocker = room?.hosting && info.members?.findLast((member) => member.knocking)?.name;
  const myTurn = playing !== null && view.turn === playing;
  const name = source.code ? spellCode(source.code) : title;

  useWakeLock(info.phase === "live");
  useTitle(
    mine || owed ? `● ${t("table.your_move")}` : info.phase === "over" ? t("table.over") : name,
  );
  const called = owed || myTurn || mine;
  useEffect(() => {
    if (called) sound("turn");
  }, [called, seat]);
  const wanted = (mine || owed) && prefs.value.alerts && !room?.screen;
  // A hidden tab runs ordinary effects late.
  useLayoutEffect(
    () => (wanted ? alertIfHidden(t("table.your_move"), name) : undefined),
    [wanted, seat],
  );
  useEffect(() => {
    if (knocker) toast(t("table.knocker", { name: isolated(knocker) }));
  }, [knocker]);
  useEffect(() => {
    const alone = playing !== null && !source.device.shared.value;
    const order = room?.standingOrder("end_turns");
    if (!alone || !prefs.value.endTurns || !order || order.value) return;
    order.onChange(true);
    toast(t("dock.auto_end_on"));
  }, [playing === null]);

  usePlan(table);
  useKeptTurn(table);
  useClearedDesk(table, owed);
  useBeats(table);
  return room && <Cast room={room} />;
}

/** Auto-end leaves a turn open for a player who is in Manage or Trade, or has just completed a set. */
function useKeptTurn(table: AtTable): void {
  const { source, room, desk, view, playing } = table;
  const { orders } = source.you.value;
  const set = desk.moment.value?.moments.some(
    ({ kind, seat }) => kind === "set" && seat === playing,
  );
  const busy = set || desk.panel.value !== null || isPlanning(table);
  // What was opened and closed earlier in the turn does not keep its end waiting.
  const early = ["roll", "buy", "debt"].includes(decisionOf(table)?.for ?? "");
  const ends = orders?.end_turns && view.turn === playing;
  const wanted = !ends ? null : busy ? view.turns : early ? 0 : null;
  const asked = useRef(0);
  useLayoutEffect(() => {
    const order = room?.standingOrder("keep_turn");
    if (wanted === null || wanted === asked.current) return;
    asked.current = wanted;
    order?.onChange(wanted);
  }, [wanted]);
}

/** Clears what would hide my decision. A purchase or an auction leaves work in progress open. */
function useClearedDesk(table: AtTable, owed: boolean): void {
  const { desk, view, seat, playing } = table;
  const { waiting } = view;
  const mine = waiting && playing !== null && waiting.seats.includes(playing) ? waiting : null;
  const offer = mine?.for === "trade" && JSON.stringify(mine);
  const urgent = owed ? "claim" : playing === null ? "out" : offer || mine?.for === "debt";
  const sale = waiting?.for === "bid" ? waiting.lot : mine?.for === "buy";

  useLayoutEffect(() => {
    if (urgent || desk.panel.value !== "trade") desk.interrupt();
    if (owed) desk.show(null);
    if (!offer && playing !== null) desk.drafts.dropCounter();
    desk.lift.value = [];
  }, [urgent]);
  useLayoutEffect(() => desk.open(null, desk.sheet.value), [seat]);
  useLayoutEffect(() => {
    if (desk.panel.value === "manage" && !isPlanning(table)) desk.open(null, desk.sheet.value);
    desk.bid.value = "";
  }, [sale, seat]);

  const needsStage =
    (isMyMove(table) || owed || playing === null) && Boolean(stageContentOf(table));
  useLayoutEffect(() => {
    if (needsStage && seat !== null) desk.zoomed.value = false;
  }, [needsStage]);
}

function useBeats({ source, desk, seat }: AtTable): void {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const show = (beat: Beat) => {
      accompany(beat, seat);
      if (!beat.moments || !beat.ms) return;
      const ms = reducedMotion.value ? STILL_MOMENT_MS : beat.ms;
      desk.moment.value = { moments: beat.moments, ms };
      clearTimeout(timer);
      timer = setTimeout(() => {
        desk.moment.value = null;
      }, ms);
    };
    const hear = ({ event, remark_phrase: words }: Beat) => {
      const view = source.playback.view.value;
      const answered = desk.rejection.value?.maker;
      if (event?.event === "traded") desk.drafts.settle(event);
      const movedOn =
        (event?.event === "offered" || event?.event === "threw") && event.seat === answered;
      const turnOver = event?.event === "turn_began" && desk.rejection.value?.ownTurn;
      if (movedOn || turnOver) desk.rejection.value = null;
      if (event?.event !== "rejected" || !view) return;
      if (!source.device.seated.value.some((player) => player.seat === event.maker)) return;
      desk.rejection.value = {
        maker: event.maker,
        seat: event.seat,
        words,
        ownTurn: view.turn === event.maker,
      };
      if (words) desk.drafts.keepRefusal(event.maker, event.seat, words, view);
    };
    source.onShown.add(show);
    source.onLogged.add(hear);
    return () => {
      source.onShown.delete(show);
      source.onLogged.delete(hear);
    };
  }, [desk, seat]);
}
