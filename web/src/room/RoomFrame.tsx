import type { ComponentType } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { me, meet } from "../api/http";
import { type Entry, Room, RoomContext } from "../game/socket";
import { useTitle } from "../lib/screen";
import { useSettled } from "../lib/time";
import type { Knocking, TurnedAway } from "../protocol/messages";
import { reasonOf } from "../text/phrase";
import { t } from "../text/t";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { MessagePage } from "../ui/MessagePage";
import { CodeForm } from "./CodeForm";
import { LostMovesNotice } from "./LostMovesNotice";

/** A reconnection quicker than this is not worth a banner. */
const BLINK_MS = 600;
const ONLY_THE_LINK_FAILED: TurnedAway["cause"][] = ["dead_link", "other_seat", "other_tab"];

interface Props {
  code: string;
  entry: Entry;
  onEnter: (entry: Entry) => void;
  Lobby: ComponentType;
  Table: ComponentType;
}

/** Connects to a room, and shows its lobby, its table, or why it cannot be entered. */
export function RoomFrame({ code, entry, onEnter, Lobby, Table }: Props) {
  const [room, setRoom] = useState<Room | null>(null);
  useLayoutEffect(() => {
    const opened = new Room(code, entry);
    setRoom(opened);
    // The server may have been upgraded, or have a new address for invites.
    meet().catch(() => {});
    return () => opened.close();
  }, [code, entry]);
  if (!room) return null;

  const door = room.door.value;
  const phase = room.info.value?.starting ? undefined : room.info.value?.phase;
  return (
    <RoomContext.Provider value={room}>
      {door && <Door door={door} room={room} onEnter={onEnter} />}
      {!door && !phase && <MessagePage />}
      {!door && phase && (phase === "lobby" ? <Lobby /> : <Table />)}
      {!door && phase && <LostMovesNotice />}
      <Lost lost={room.lost.value} blocked={room.blocked.value} />
    </RoomContext.Provider>
  );
}

function Lost({ lost, blocked }: { lost: boolean; blocked: boolean }) {
  // Without Host, the socket is refused too, and that has its own notice.
  const explained = me.value?.missing_headers?.includes("Host");
  const settled = useSettled(lost, BLINK_MS);
  return (
    <div class="banner" role="alert">
      {lost && settled && !explained && (
        <p>
          <Icon name="offline" /> {blocked ? t("proxy.upgrade") : t("ui.reconnecting")}
        </p>
      )}
    </div>
  );
}

function Door(props: { door: TurnedAway | Knocking; room: Room; onEnter: Props["onEnter"] }) {
  const { door, room, onEnter } = props;
  const title =
    door.type === "knocking" ? t("door.title.knocking") : t(`door.title.${door.cause ?? door.why}`);
  useTitle(title);
  if (door.type === "knocking" && door.screen) {
    const title = t("screens.name", { number: String(door.screen) });
    return <MessagePage title={title} text={t("screens.waiting")} />;
  }
  if (door.type === "knocking") {
    return <MessagePage title={title} text={t("door.knocking")} />;
  }
  return (
    <MessagePage title={title} text={reasonOf(door)}>
      {door.may_take_back && (
        <Button tone="main" icon="device" onClick={() => onEnter({ take_back: true })}>
          {t("door.take_back")}
        </Button>
      )}
      {door.may_take_back && !door.may_watch && (
        <Button onClick={() => onEnter({ take_back: false })}>{t("door.as_newcomer")}</Button>
      )}
      {door.may_knock && (
        <Button tone="main" icon="play" onClick={() => onEnter({ knock: true })}>
          {t("door.knock")}
        </Button>
      )}
      {door.may_watch && (
        <Button
          tone={door.may_take_back || door.may_knock ? undefined : "main"}
          icon="eye"
          onClick={() => onEnter({ watch: true })}
        >
          {t("door.watch")}
        </Button>
      )}
      {ONLY_THE_LINK_FAILED.includes(door.cause) && (
        <Button tone="main" onClick={() => onEnter({})}>
          {t("door.to_room")}
        </Button>
      )}
      {(door.why === "gone" || room.screen) && <CodeForm tv={room.screen} code={room.code} />}
      {["protocol", "limit", "left"].includes(door.why) && (
        <Button onClick={() => location.reload()}>
          {door.why === "left" ? t("door.go_back") : t("door.try_again")}
        </Button>
      )}
    </MessagePage>
  );
}
