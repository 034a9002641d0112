import { useEffect, useState } from "preact/hooks";
import { ask } from "../api/http";
import type { Listing, MyPage, Rooms } from "../protocol/messages";
import { goesSoon, RoomRow } from "../room/RoomList";
import { t } from "../text/t";
import { OpenRecord } from "./OpenRecord";

/** Records, and the finished games that Games does not show or that are about to be deleted. */
export function Replays({ page }: { page: MyPage }) {
  const [rooms, setRooms] = useState<Listing[]>([]);
  useEffect(() => {
    ask<Rooms>("GET", "/api/rooms").then(
      ({ mine }) => setRooms(mine.filter(({ phase }) => phase === "over")),
      () => {},
    );
  }, [page]);
  const shown = rooms.filter(
    (room) => goesSoon(room) || !page.games.some(({ code }) => code === room.code),
  );
  return (
    <section class="panel stack">
      <h2>{t("me.replays")}</h2>
      {shown.length > 0 && (
        <ul>
          {shown.map((room) => (
            <RoomRow key={room.code} room={room} own />
          ))}
        </ul>
      )}
      <OpenRecord />
    </section>
  );
}
