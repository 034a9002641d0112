import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { spellCode } from "../../lib/codes";
import { navigate } from "../../lib/router";
import { useWakeLock } from "../../lib/screen";
import type { EventPulse, EventStanding, EventTable } from "../../protocol/messages";
import { InviteQr } from "../../room/InviteQr";
import { NobodyCanJoin } from "../../room/NobodyCanJoin";
import { roundName } from "../../room/RoundClock";
import { t, tx } from "../../text/t";
import TvPage from "../../tv/TvPage";
import { Icon } from "../../ui/Icon";
import { EventClock } from "../EventClock";
import { Following, useEvent } from "../Following";
import { onPodium, Podium } from "../Podium";
import { usePoll } from "../poll";
import { Seats } from "../Seats";
import { addressOf, comingRound, formatText, nameOf, pointsText, stageText } from "../words";
import { Wall } from "./Wall";
import "./projector.css";

/** The event for a whole hall. It has no controls, and follows the organiser by itself. */
export function Projector({ code }: { code: string }) {
  const poll = usePoll<EventPulse>(`/api/events/${encodeURIComponent(code)}/me`);
  useWakeLock(true);
  return (
    <Following poll={poll} projector>
      <Stage />
    </Following>
  );
}

function Stage() {
  const { event, live } = useEvent();
  const { phase, draw, next } = event;
  const round = event.rounds.at(-1);
  // Only a new run that is made while it watches: an old podium can still be put up.
  const [hadNext] = useState(next !== null);
  useEffect(() => {
    if (next && !hadNext) navigate(`/event/${next}/screen`);
  }, [next]);

  if (phase === "playing" && round) {
    const final = round.final && round.tables[0].room;
    if (final) return <TvPage code={final} />;
    return (
      <Screen key="playing" stage={stageText(event)} kind="playing">
        <Tables tables={live?.tables.length ? live.tables : round.tables} />
        <Ranking rows={live?.standings ?? event.standings} title={t("tournament.live")} />
      </Screen>
    );
  }
  if (phase === "over") {
    return (
      <Screen key="over" stage={stageText(event)} kind="over">
        {round && <Podium standings={event.standings} />}
        {round && <Ranking rows={event.standings.slice(onPodium(event.standings).length)} />}
      </Screen>
    );
  }
  if (draw) {
    const stage = t("tournament.who_sits_where", { round: roundName(draw.number, draw.final) });
    return (
      <Screen key="drawn" stage={stage} kind="drawn">
        <Tables tables={draw.tables} />
      </Screen>
    );
  }
  if (phase === "open") return <Joining />;
  return (
    <Screen key="between" stage={stageText(event)} kind="between">
      <Ranking rows={event.standings} />
    </Screen>
  );
}

function Screen(props: { stage: string; kind: string; children: ComponentChildren }) {
  const { event } = useEvent();
  const corrected = props.kind !== "drawn" && event.standings.some((row) => row.corrected);
  const mayJoin = event.phase !== "over" && !event.settings.closed && !comingRound(event).final;
  return (
    <main class="projector felt" data-stage={props.kind}>
      <header>
        <div class="grow">
          <h1 class="shortened">
            <bdi>{event.name}</bdi>
          </h1>
          <p>
            {props.stage}
            {mayJoin && ` · ${t("tournament.join_with", { code: spellCode(event.code) })}`}
            {corrected && ` · * ${t("tournament.corrected")}`}
          </p>
        </div>
        <EventClock />
      </header>
      {props.children}
    </main>
  );
}

function Joining() {
  const { event } = useEvent();
  const players = event.players.filter(({ status }) => status === "in").reverse();
  const address = <b>{addressOf("")}</b>;
  return (
    <main class="projector felt" data-stage="open">
      <div class="way-in">
        <InviteQr page="event" code={event.code} />
        <p>{tx("tv.join", { address })}</p>
        <p class="code">{spellCode(event.code)}</p>
        <NobodyCanJoin code={event.code} />
      </div>
      <div>
        <h1>
          <bdi>{event.name}</bdi>
        </h1>
        <p>{formatText(event.settings)}</p>
        <h2>{t("tournament.players_count", { count: players.length })}</h2>
      </div>
      <Wall label={t("tournament.players")} item={{ width: 7, height: 1.9 }} firstPageOnly>
        {players.map((player) => (
          <li key={player.id} class="name-slip">
            <bdi class="shortened">{nameOf(player)}</bdi>
          </li>
        ))}
      </Wall>
    </main>
  );
}

function Tables({ tables }: { tables: EventTable[] }) {
  const seats = Math.max(...tables.map((table) => table.seats.length));
  const item = { width: tables[0].state === "drawn" ? 9 : 11.5, height: 2.6 + 1.35 * seats };
  return (
    <Wall label={t("tournament.tables")} item={item}>
      {tables.map((table) => (
        <li key={table.number} class="placard">
          <h2 class="row">
            <span class="grow">{t("tournament.table", { table: table.number })}</span>
            {table.state === "over" && <Icon name="check" label={t("tournament.finished")} />}
          </h2>
          <Seats table={table} />
        </li>
      ))}
    </Wall>
  );
}

/** With a title it stands beside the tables, and then keeps to the leaders. */
function Ranking({ rows, title }: { rows: EventStanding[]; title?: string }) {
  return (
    <div class="ranking">
      {title && <h2>{title}</h2>}
      <Wall
        label={t("tournament.standings")}
        item={{ width: 11, height: 1.6 }}
        down
        firstPageOnly={Boolean(title)}
      >
        {rows.map((row) => (
          <li key={row.player} class={`row ranked ${row.place === 1 && row.points ? "leads" : ""}`}>
            <span class="rank">{row.place}</span>
            <bdi class="shortened grow">{nameOf(row)}</bdi>
            <b>
              {row.corrected && "* "}
              {pointsText(row.points)}
            </b>
          </li>
        ))}
      </Wall>
    </div>
  );
}
