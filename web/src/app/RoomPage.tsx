import { useLayoutEffect, useState } from "preact/hooks";
import { useHashChange } from "../lib/router";
import { useTitle } from "../lib/screen";
import { useSettled } from "../lib/time";
import { Lobby } from "../lobby/Lobby";
import type { Knocking, TurnedAway } from "../protocol/messages";
import { type Entry, Room, RoomContext } from "../room/room";
import { Table } from "../table/Table";
import { reasonOf } from "../text/phrase";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Message } from "../ui/Message";

/** A reconnection quicker than this is not worth a banner. */
const BLINK_MS = 600;

function entryFromLink(): Entry {
  const move_key = new URLSearchParams(location.hash.slice(1)).get("move");
  return { watch: new URLSearchParams(location.search).has("watch"), move_key };
}

export function RoomPage({ code }: { code: string }) {
  const [entry, setEntry] = useState(entryFromLink);
  const [room, setRoom] = useState<Room | null>(null);
  useLayoutEffect(() => {
    // The address is now fit to share, and a reload comes in the same way.
    history.replaceState(null, "", `/room/${code}${entry.watch ? "?watch" : ""}`);
    const opened = new Room(code, entry);
    setRoom(opened);
    return () => opened.close();
  }, [code, entry]);
  useHashChange(() => {
    const linked = entryFromLink();
    if (linked.move_key) setEntry(linked);
  });
  if (!room) return null;

  const door = room.door.value;
  const phase = room.info.value?.starting ? undefined : room.info.value?.phase;
  return (
    <RoomContext.Provider value={room}>
      {door && <Door door={door} onEnter={setEntry} />}
      {!door && !phase && <Message />}
      {!door && phase && (phase === "lobby" ? <Lobby /> : <Table />)}
      <Lost lost={room.lost.value} />
    </RoomContext.Provider>
  );
}

function Lost({ lost }: { lost: boolean }) {
  const settled = useSettled(lost, BLINK_MS);
  return (
    <div class="banner" role="alert">
      {lost && settled && (
        <p>
          <Icon name="offline" /> {t("ui.reconnecting")}
        </p>
      )}
    </div>
  );
}

function Door({ door, onEnter }: { door: TurnedAway | Knocking; onEnter: (entry: Entry) => void }) {
  const title =
    door.type === "knocking" ? t("door.title.knocking") : t(`door.title.${door.cause ?? door.why}`);
  useTitle(title);
  if (door.type === "knocking") {
    return <Message title={title} text={t("door.knocking")} />;
  }
  return (
    <Message title={title} text={reasonOf(door)}>
      {door.may_watch && (
        <Button tone="main" icon="eye" onClick={() => onEnter({ watch: true })}>
          {t("door.watch")}
        </Button>
      )}
      {door.may_knock && (
        <Button tone="main" onClick={() => onEnter({ knock: true })}>
          {t("door.knock")}
        </Button>
      )}
      {["protocol", "limit", "left"].includes(door.why) && (
        <Button onClick={() => location.reload()}>
          {door.why === "left" ? t("door.go_back") : t("door.try_again")}
        </Button>
      )}
    </Message>
  );
}
