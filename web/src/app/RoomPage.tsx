import { useLayoutEffect, useState } from "preact/hooks";
import { rewrite, useHashChange } from "../lib/router";
import { RoomFrame } from "../room/RoomFrame";
import type { Entry } from "../room/room";
import { Table } from "../table/Table";
import { lazyPage } from "../ui/lazy";

const Lobby = lazyPage(() => import("../lobby/Lobby"));

function entryFromLink(): Entry {
  const move_key = new URLSearchParams(location.hash.slice(1)).get("move");
  return { watch: new URLSearchParams(location.search).has("watch"), move_key };
}

export function RoomPage({ code }: { code: string }) {
  const [entry, setEntry] = useState(entryFromLink);
  useLayoutEffect(() => {
    // The address is now fit to share, and a reload comes in the same way.
    const sharing = new URLSearchParams(location.search).has("share");
    rewrite(`/room/${code}${entry.watch ? "?watch" : ""}`, { sharing });
  }, [code, entry]);
  useHashChange(() => {
    const linked = entryFromLink();
    if (linked.move_key) setEntry(linked);
  });
  return <RoomFrame code={code} entry={entry} onEnter={setEntry} Lobby={Lobby} Table={Table} />;
}
