import { useEffect, useState } from "preact/hooks";
import { ask } from "../api/http";
import type { Listing, Rooms } from "../protocol/messages";
import { count, isolated, listed, sentenceCase } from "../text/words";
import { Chip } from "../ui/Icon";

const REFRESH_MS = 5000;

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
      <List
        title="Your games"
        rooms={rooms?.mine}
        none="Games that you join are kept here, to resume or review."
        own
      />
      <List
        title="Open tables"
        rooms={others?.filter(({ phase }) => phase === "lobby")}
        none="Nobody is waiting. Quick play opens a table."
      />
      <List
        title="Games to watch"
        rooms={others?.filter(({ phase }) => phase === "live")}
        none="No public game is on just now."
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
  const { code, phase, players, seats, turns, winner, preset } = room;
  const watch = phase === "live" && !own;
  const verb = { lobby: own ? "Return" : "Join", live: own ? "Resume" : "Watch", over: "Results" };
  const state = {
    lobby: `${players.length} of ${count(seats, "seat")} taken`,
    live: `Turn ${turns}`,
    over: winner === null ? "Abandoned" : `${isolated(players[winner].name)} won`,
  };
  return (
    <li>
      <a class="listing row" href={`/room/${code}${watch ? "?watch" : ""}`}>
        <span class="huddle">
          {players.slice(0, 4).map(({ token }) => (
            <Chip key={token} token={token} />
          ))}
        </span>
        <span class="grow">
          <b class="shortened">{listed(players.map(({ name }) => isolated(name))) || room.host}</b>
          <small class="muted">
            {state[phase]} · {sentenceCase(preset)}
          </small>
        </span>
        <span class="button plain small">{verb[phase]}</span>
      </a>
    </li>
  );
}
