import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { spellCode } from "../lib/codes";
import { prefer, prefs } from "../lib/prefs";
import { layout } from "../lib/screen";
import { Chat } from "../room/Chat";
import { useRoom } from "../room/room";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { HomeLink } from "../ui/Logo";
import { Tabs } from "../ui/Tabs";
import { Attention } from "./Attention";
import { Dock } from "./Dock";
import { termsOf, withDeed } from "./deal";
import { type AtTable, Desk, DeskContext, decisionOf, useTable } from "./desk";
import { Hand } from "./Hand";
import { Announcer, RoomLog } from "./LogView";
import { Players } from "./Players";
import { Sheets } from "./Sheets";
import { Stage } from "./Stage";
import { MenuTool } from "./Tools";
import { partnerOf } from "./TradeEditor";

export function Table() {
  return (
    <TableFrame>
      <Layout />
    </TableFrame>
  );
}

/** What every layout of a game has around it. */
export function TableFrame({ children }: { children: ComponentChildren }) {
  const { room } = useRoom();
  const desk = useMemo(() => new Desk(room), [room]);
  const hand = layout.value === "tall" && desk.hand.value && room.device.seated.value.length > 0;
  return (
    <DeskContext.Provider value={desk}>
      <main class={`table ${layout.value} ${hand ? "hand" : ""}`} data-step={room.step}>
        <h1 class="unseen">{t("table.title", { code: spellCode(room.code) })}</h1>
        {hand ? <Hand /> : children}
        <Sheets />
        <Announcer />
        <Attention />
        <div class="sky" aria-hidden="true" />
      </main>
    </DeskContext.Provider>
  );
}

function Layout() {
  return (
    <>
      <TableBoard />
      {layout.value === "wide" ? (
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
    </>
  );
}

export function TableBoard() {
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
