import { useLayoutEffect, useState } from "preact/hooks";
import { type Entry, useRoom } from "../game/socket";
import { rewrite, useHashChange } from "../lib/router";
import { RoomFrame } from "../room/RoomFrame";
import { RoomTable } from "../table/RoomTable";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { lazy, lazyPage } from "../ui/lazy";
import { MessagePage } from "../ui/MessagePage";

const Lobby = lazyPage(() => import("../lobby/Lobby"));
const AtTable = lazy(
  () => import("../events/AtTable"),
  () => null,
);

/** A game with a set end has its clock above it. */
function Table() {
  const { placard, called } = useRoom().info;
  return (
    <>
      {(placard || called) && <AtTable />}
      <RoomTable />
    </>
  );
}

function entryFromLink(): Entry {
  const move_key = new URLSearchParams(location.hash.slice(1)).get("move");
  return { watch: new URLSearchParams(location.search).has("watch"), move_key };
}

export function RoomPage({ code }: { code: string }) {
  const [entry, setEntry] = useState(entryFromLink);
  // Until its holder agrees, the link stays in the address, to be opened in another browser.
  const [agreed, setAgreed] = useState<Entry | null>(null);
  const asking = Boolean(entry.move_key) && agreed !== entry;
  useLayoutEffect(() => {
    if (asking) return;
    // The address is now fit to share, and a reload comes in the same way.
    const sharing = new URLSearchParams(location.search).has("share");
    rewrite(`/room/${code}${entry.watch ? "?watch" : ""}`, { sharing });
  }, [code, entry, asking]);
  useHashChange(() => {
    const linked = entryFromLink();
    if (linked.move_key) setEntry(linked);
  });
  if (asking) {
    return (
      <MessagePage title={t("moving.ask_title")} text={t("moving.ask")}>
        <Button tone="main" icon="device" onClick={() => setAgreed(entry)}>
          {t("moving.take")}
        </Button>
      </MessagePage>
    );
  }
  return <RoomFrame code={code} entry={entry} onEnter={setEntry} Lobby={Lobby} Table={Table} />;
}
