import type { ComponentChildren } from "preact";
import { siteUrl } from "../lib/basePathAndBuild";
import type { Listing, Settings } from "../protocol/messages";
import { isolated, listed, t, tx } from "../text/t";
import { Day } from "../ui/Day";
import { Chip } from "../ui/Icon";

const SOON_SECONDS = 14 * 86_400;

/** A finished game says when it will be deleted only once that is near. */
export function goesSoon({ kept_until }: Listing): boolean {
  return (kept_until ?? Infinity) < Date.now() / 1000 + SOON_SECONDS;
}

interface Props {
  title: string;
  rooms: Listing[];
  own?: boolean;
  /** Shown beside the title. */
  children?: ComponentChildren;
}

/** An empty list shows nothing. */
export function RoomList({ title, rooms, own, children }: Props) {
  if (!rooms.length) return null;
  return (
    <section class="panel room-list">
      <div class="row wrap">
        <h2 class="grow">{title}</h2>
        {children}
      </div>
      <ul>
        {rooms.map((room) => (
          <RoomRow key={room.code} room={room} own={own} />
        ))}
      </ul>
    </section>
  );
}

export function RoomRow({ room, own }: { room: Listing; own?: boolean }) {
  const { code, phase, players, seats, turns, winner, preset, paused, waiting = [], played } = room;
  const movers = listed(waiting.map((seat) => isolated(players[seat].name)));
  // The game is not rated for someone who took a bot's seat in it.
  const alone = players.filter(({ bot }) => !bot).length === 1;
  const watch = phase === "live" && !own;
  const needs = room.needs_you;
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
        ? t(room.called ? "listing.called" : "listing.abandoned")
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
            {own && room.rated_alone && alone && `${t("listing.rated")} · `}
            {room.practice && `${t("listing.practice")} · `}
            {needs ? (
              <b>{needs === "end" ? state.over : t(`listing.needs.${needs}`)}</b>
            ) : (
              state[phase]
            )}{" "}
            · {played ? <Day seconds={played} /> : t(`preset.${preset as Settings["preset"]}`)}
          </small>
          {room.kept_until && (phase === "live" || goesSoon(room)) && (
            <small class="muted kept">
              {tx("listing.kept_until", { day: <Day seconds={room.kept_until} /> })}
            </small>
          )}
        </span>
        <span class={`button small ${own && phase !== "over" ? "main" : "plain"}`}>
          {verb[phase]}
        </span>
      </a>
    </li>
  );
}
