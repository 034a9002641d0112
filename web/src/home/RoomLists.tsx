import { useEffect, useState } from "preact/hooks";
import { ask } from "../api/http";
import { siteUrl } from "../lib/basePathAndBuild";
import type { Listing, Rooms, Settings } from "../protocol/messages";
import { isolated, listed, t, tx } from "../text/t";
import { Day } from "../ui/Day";
import { Chip } from "../ui/Icon";

const REFRESH_MS = 5000;
/** A finished game says when it will go only once that is this near. */
const SOON_SECONDS = 14 * 86_400;

export function RoomLists() {
  const [rooms, setRooms] = useState<Rooms | null>(null);
  useEffect(() => {
    // A failure keeps the old lists, and the next refresh tries again.
    const refresh = () => ask<Rooms>("GET", "/api/rooms").then(setRooms, () => {});
    refresh();
    const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const others = rooms?.public.filter(({ code }) => !rooms.mine.some((own) => own.code === code));
  return (
    <div class="room-lists">
      <List title={t("home.mine")} rooms={rooms?.mine} none={t("home.mine_none")} own />
      <List
        title={t("home.open")}
        rooms={others?.filter(({ phase }) => phase === "lobby")}
        none={t("home.open_none")}
      />
      <List
        title={t("home.live")}
        rooms={others?.filter(({ phase }) => phase === "live")}
        none={t("home.live_none")}
      />
    </div>
  );
}

function List({
  title,
  rooms,
  none,
  own,
}: {
  title: string;
  rooms?: Listing[];
  none: string;
  own?: boolean;
}) {
  return (
    <section class="panel stack">
      <h2>{title}</h2>
      {rooms?.length === 0 && <p class="muted">{none}</p>}
      {rooms && rooms.length > 0 && (
        <ul>
          {rooms.map((room) => (
            <Entry key={room.code} room={room} own={own} />
          ))}
        </ul>
      )}
    </section>
  );
}

function Entry({ room, own }: { room: Listing; own?: boolean }) {
  const { code, phase, players, seats, turns, winner, preset, paused, waiting = [], played } = room;
  const movers = listed(waiting.map((seat) => isolated(players[seat].name)));
  const watch = phase === "live" && !own;
  const verb = {
    lobby: own ? t("listing.return") : t("listing.join"),
    live: own ? t("listing.resume") : t("door.watch"),
    over: room.uploaded ? t("dock.review") : t("results.title"),
  };
  const state = {
    lobby: t("listing.seats", { count: players.length, seats }),
    live:
      own && movers
        ? t(paused ? "listing.paused" : "listing.to_move", { names: movers })
        : t("listing.turn", { turn: turns }),
    over: room.uploaded
      ? t("listing.record")
      : winner === null
        ? t("listing.abandoned")
        : t("listing.won", { name: isolated(players[winner].name) }),
  };
  return (
    <li>
      <a
        class="listing row"
        href={siteUrl(room.uploaded ? `/replay/${code}` : `/room/${code}${watch ? "?watch" : ""}`)}
      >
        <span class="huddle">
          {players.slice(0, 4).map(({ token }) => (
            <Chip key={token} token={token} />
          ))}
        </span>
        <span class="grow">
          <b class="shortened">{listed(players.map(({ name }) => isolated(name))) || room.host}</b>
          <small class="muted">
            {own && room.rated_alone && `${t("listing.rated")} · `}
            {room.practice && `${t("listing.practice")} · `}
            {state[phase]} ·{" "}
            {played ? <Day seconds={played} /> : t(`preset.${preset as Settings["preset"]}`)}
          </small>
          {room.kept_until &&
            (phase === "live" || room.kept_until < Date.now() / 1000 + SOON_SECONDS) && (
              <small class="muted kept">
                {tx("listing.kept_until", { day: <Day seconds={room.kept_until} /> })}
              </small>
            )}
        </span>
        <span class="button plain small">{verb[phase]}</span>
      </a>
    </li>
  );
}
