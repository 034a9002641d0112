import type { ComponentChildren } from "preact";
import { useContext, useMemo, useRef, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { setOf } from "../board/spaces";
import { RoomContext } from "../game/socket";
import type { GameSource } from "../game/source";
import { useBorrowedFocus } from "../lib/focus";
import { prefer, prefs } from "../lib/prefs";
import { useDismiss } from "../lib/router";
import { layout } from "../lib/screen";
import { SETS } from "../protocol/facts";

import { t } from "../text/t";
import { Button } from "../ui/Button";
import { HomeLink } from "../ui/Logo";
import { lazyPart } from "../ui/lazy";
import { Tabs } from "../ui/Tabs";
import { Dock } from "./Dock";
import { Announcer, RoomLog } from "./log/LogView";
import { isPlanning, wantedBy } from "./manage/planning";
import { Players } from "./Players";
import { Sheets } from "./Sheets";
import { Stage } from "./Stage";
import { shownView } from "./shownView";
import { TableEffects } from "./TableEffects";
import { MenuTool } from "./Tools";
import { editingOf, pickDeed } from "./trade/editing";
import { type AtTable, Desk, DeskContext, decisionOf, useTable } from "./ui_state";

const HandView = lazyPart(() => import("./HandView"));
const Chat = lazyPart(async () => ({ default: (await import("../room/Chat")).Chat }));

interface Props {
  source: GameSource;
  title: string;
  children?: ComponentChildren;
}

/** A whole table to play on. */
export function Table({ children, ...frame }: Props) {
  return (
    <TableFrame {...frame}>
      <Layout />
      {children}
    </TableFrame>
  );
}

/** What every layout of a game has around it. */
export function TableFrame({ source, title, children }: Props) {
  const desk = useMemo(() => new Desk(source), [source]);
  const seated = useContext(RoomContext) && source.device.seated.value.length > 0;
  const hand = layout.value === "tall" && desk.hand.value && seated;
  return (
    <DeskContext.Provider value={desk}>
      <main
        class={`table ${layout.value} ${hand ? "hand" : ""}`}
        data-step={source.step}
        data-stake={stakeOf(desk)}
      >
        <h1 class="unseen">{title}</h1>
        {hand ? <HandView /> : children}
        <Sheets />
        <Announcer />
        <TableEffects title={title} />
        <div class="sky" aria-hidden="true" />
      </main>
    </DeskContext.Provider>
  );
}

/** A ruinous rent or a bankruptcy shakes the board. */
function stakeOf({ moment }: Desk): number | undefined {
  return moment.value?.moments.find(({ kind }) => kind === "rent" || kind === "out")?.stake;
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

/** Its children take the place of the stage. `landings` makes it a heat map. */
export function TableBoard(props: { landings?: number[]; children?: ComponentChildren }) {
  const table = useTable();
  const { source, desk, info, view, playing } = table;
  const stage = useMemo(() => <Stage />, []);
  const pick = (space: number) => {
    const editing = editingOf(table);
    if (editing && pickDeed(table, editing, space)) return;
    if (desk.panel.value === "manage" && view.deeds[space]?.owner === playing) {
      desk.sought.value = space;
    } else {
      desk.show({ kind: "space", space });
    }
  };
  const zoomed = desk.zoomed.value && layout.value !== "wide";
  return (
    <>
      <Board
        view={shownView(table)}
        players={info.seats}
        rules={info.rules}
        beat={source.playback.beat.value}
        lit={litBy(table)}
        landings={props.landings}
        zoomed={zoomed}
        scenic={!props.children}
        onPick={pick}
      >
        {props.children ?? stage}
      </Board>
      {zoomed && <ZoomOut />}
    </>
  );
}

function ZoomOut() {
  const { desk } = useTable();
  const close = () => {
    desk.zoomed.value = false;
  };
  const button = useRef<HTMLButtonElement>(null);
  useDismiss(close);
  useBorrowedFocus(button);
  return (
    <Button element={button} class="zoom-out" icon="minus" onClick={close}>
      {t("table.zoom_out")}
    </Button>
  );
}

/** The spaces that a plan, a draft, a moment or the open decision is about. */
function litBy(table: AtTable): number[] {
  if (isPlanning(table)) return Object.keys(wantedBy(table)).map(Number);
  const moments = table.desk.moment.value?.moments ?? [];
  const waiting = decisionOf(table);
  const deal = editingOf(table)?.draft ?? waiting;
  if (deal && "give" in deal) return [...(deal.give.deeds ?? []), ...(deal.take.deeds ?? [])];
  const space = waiting && ("lot" in waiting ? waiting.lot : "space" in waiting && waiting.space);
  if (typeof space === "number") return [space];
  return moments
    .flatMap(({ kind, space }) => (space ? (kind === "set" ? SETS[setOf(space)] : [space]) : []))
    .concat(table.desk.lit.value);
}

function Masthead() {
  const { source, desk, info } = useTable();
  const { sound } = prefs.value;
  const present = info.members?.filter((member) => member.present && !member.knocking);
  const watching = present?.filter((member) => member.seat === null).length ?? 0;
  return (
    <div class="row">
      <HomeLink />
      {present && !source.you.value.onlooker && (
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
  const { source, room } = useTable();
  const [tab, setTab] = useState<"log" | "chat">("log");
  const chats = room && !source.you.value.onlooker;
  const tabs = chats ? (["log", "chat"] as const) : (["log"] as const);
  return (
    <div class="panel talk">
      <Tabs
        tabs={tabs.map((each) => [each, t(`${each}.title`)])}
        open={tab}
        onOpen={setTab}
        badges={{ chat: room?.unread.value ?? 0 }}
      />
      {tab === "chat" ? <Chat /> : <RoomLog />}
    </div>
  );
}
