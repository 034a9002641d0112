import { useEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { spellCode } from "../lib/codes";
import { prefer, prefs } from "../lib/prefs";
import { layout, useTitle, useWakeLock } from "../lib/screen";
import { sound } from "../lib/sounds";
import { toast } from "../lib/toast";
import type { Beat } from "../protocol/messages";
import { Chat } from "../room/Chat";
import { useRoom } from "../room/room";
import { isolated, t } from "../text/t";
import { Button } from "../ui/Button";
import { HomeLink } from "../ui/Logo";
import { Tabs } from "../ui/Tabs";
import { Dock } from "./Dock";
import { NO_DRAFT, termsOf, withDeed } from "./deal";
import { type AtTable, Desk, DeskContext, decisionOf, isMyMove, useTable } from "./desk";
import { accompany } from "./effects";
import { Announcer, RoomLog } from "./LogView";
import { Players } from "./Players";
import { Sheets } from "./Sheets";
import { Stage } from "./Stage";
import { MenuTool } from "./Tools";
import { partnerOf } from "./TradeEditor";

export function Table() {
  const { room } = useRoom();
  const desk = useMemo(() => new Desk(room), [room]);
  const wide = layout.value === "wide";
  return (
    <DeskContext.Provider value={desk}>
      <main class={`table ${layout.value}`} data-step={room.step}>
        <h1 class="unseen">{t("table.title", { code: spellCode(room.code) })}</h1>
        <TableBoard />
        {wide ? (
          <div class="aside">
            <Masthead />
            <Players />
            <Talk />
          </div>
        ) : (
          <>
            <Players />
            <Dock />
          </>
        )}
        <Sheets />
        <Announcer />
        <Attention />
        <div class="sky" aria-hidden="true" />
      </main>
    </DeskContext.Provider>
  );
}

function TableBoard() {
  const table = useTable();
  const { room, desk, info, view, playing } = table;
  const stage = useMemo(() => <Stage />, []);
  const pick = (space: number) => {
    const owner = view.deeds[space]?.owner;
    const draft = { ...desk.draft.value, to: partnerOf(table) };
    const party = owner === playing || owner === draft.to || !room.option("counter");
    if (desk.panel.value === "trade" && playing !== null && owner !== undefined && party) {
      desk.draft.value = withDeed(draft, space, owner, playing);
    } else {
      desk.show({ kind: "space", space });
    }
  };
  return (
    <Board
      view={view}
      players={info.seats}
      rules={info.rules}
      beat={room.playback.beat.value}
      lit={litBy(table)}
      onPick={pick}
    >
      {stage}
    </Board>
  );
}

/** The spaces that the open decision, or the deal being drafted, is about. */
function litBy(table: AtTable): number[] {
  const { desk, view, playing } = table;
  const waiting = decisionOf(table);
  const drafting = desk.panel.value === "trade" && playing !== null;
  const deal = drafting ? termsOf(desk.draft.value, view, playing, partnerOf(table)) : waiting;
  if (deal && "give" in deal) return [...(deal.give.deeds ?? []), ...(deal.take.deeds ?? [])];
  const space = waiting && ("lot" in waiting ? waiting.lot : "space" in waiting && waiting.space);
  return typeof space === "number" ? [space] : [];
}

function Masthead() {
  const { room, desk, info } = useTable();
  const { sound } = prefs.value;
  const present = info.members.filter((member) => member.present && !member.knocking);
  const watching = present.filter((member) => member.seat === null).length;
  return (
    <div class="row">
      <HomeLink />
      {!room.you.value.onlooker && (
        <Button
          tone="quiet"
          icon={watching ? "eye" : "people"}
          label={t("table.people", { count: watching })}
          onClick={() => desk.show({ kind: "people" })}
        >
          {watching || null}
        </Button>
      )}
      <Button
        tone="quiet"
        icon={sound ? "sound" : "mute"}
        label={sound ? t("table.mute") : t("table.unmute")}
        onClick={() => prefer({ sound: !sound })}
      />
      <MenuTool />
    </div>
  );
}

function Talk() {
  const { room } = useRoom();
  const [tab, setTab] = useState<"log" | "chat">("log");
  const tabs = room.you.value.onlooker ? (["log"] as const) : (["log", "chat"] as const);
  return (
    <div class="panel talk">
      <Tabs
        tabs={tabs.map((each) => [each, t(`${each}.title`)])}
        open={tab}
        onOpen={setTab}
        badges={{ chat: room.unread.value }}
      />
      {tab === "chat" ? <Chat /> : <RoomLog />}
    </div>
  );
}

/** Signals the player's move by title and sound, and closes stale panels and drafts. */
function Attention() {
  const table = useTable();
  const { room, desk, info, view, seat, playing } = table;
  const mine = isMyMove(table);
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
  }, [called]);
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
  }, [matter]);
  useEffect(() => {
    if (owed) desk.show(null);
  }, [owed]);

  useEffect(() => {
    const watch = (beat: Beat) => {
      const { event } = beat;
      accompany(beat, seat);
      if (event?.event === "rejected" && event.maker === seat) desk.refused.value = true;
      else if (event?.event === "offered" || event?.event === "threw") desk.refused.value = false;
      if (event?.event === "threw" && event.seat === seat) desk.panel.value = null;
      if (event?.event === "traded" && (event.maker === seat || event.taker === seat)) {
        desk.draft.value = NO_DRAFT;
      }
    };
    room.watchers.add(watch);
    return () => void room.watchers.delete(watch);
  }, [room, desk, seat]);
  return null;
}
