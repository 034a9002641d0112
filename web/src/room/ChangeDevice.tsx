import { useEffect, useState } from "preact/hooks";
import { linkTo } from "../api/http";
import { useRoom } from "../game/socket";
import { isolated, t } from "../text/t";
import { Button } from "../ui/Button";
import { CopyField } from "../ui/CopyField";
import { QrCode } from "../ui/QrCode";
import { Sheet } from "../ui/Sheet";

/** Moves players to devices of their own, and back to the one that they shared. */
export function ChangeDevice() {
  const { room, info } = useRoom();
  const players = room.device.players.value;
  const [link, setLink] = useState<{ member: number; key: string } | null>(null);
  const moved = link !== null && !room.device.has(link.member);
  useEffect(() => {
    if (moved) setLink(null);
  }, [moved]);
  const nameOf = (member: number) =>
    isolated(info.members.find(({ id }) => id === member)?.name ?? "");
  const ask = (member: number) => async () => {
    const key = (await room.send({ type: "ask_move_key", by: member }))?.move_key;
    if (key) setLink({ member, key });
  };
  return (
    <>
      {players.map(({ member }) => (
        <Button key={member} icon="device" onClick={ask(member)}>
          {players.length > 1 ? t("moving.to_phone", { name: nameOf(member) }) : t("invite.move")}
        </Button>
      ))}
      {room.first.may_move_back?.map((member) => (
        <Button key={member} icon="sofa" onClick={() => room.send({ type: "move_back", member })}>
          {room.device.has(member) ? t("moving.back") : t("moving.fetch", { name: nameOf(member) })}
        </Button>
      ))}
      {link && !moved && (
        <LinkSheet
          name={nameOf(link.member)}
          moveKey={link.key}
          help={t("invite.private_help")}
          onClose={() => setLink(null)}
        />
      )}
    </>
  );
}

/** Shown to the host beside a player who is away, until that player is back. */
export function SeatLink({ seat, name }: { seat: number; name: string }) {
  const { room } = useRoom();
  const [key, setKey] = useState<string | null>(null);
  const ask = async () =>
    setKey((await room.send({ type: "ask_seat_key", seat }))?.move_key ?? null);
  return (
    <>
      <Button small label={t("people.seat_link_named", { name })} onClick={ask}>
        {t("people.seat_link")}
      </Button>
      {key && (
        <LinkSheet
          name={name}
          moveKey={key}
          help={t("people.seat_link_help", { name })}
          onClose={() => setKey(null)}
        />
      )}
    </>
  );
}

function LinkSheet(props: { name: string; moveKey: string; help: string; onClose: () => void }) {
  const address = linkTo(`/room/${useRoom().info.code}#move=${props.moveKey}`);
  return (
    <Sheet title={t("moving.title", { name: props.name })} onClose={props.onClose}>
      <div class="stack">
        <QrCode text={address} label={t("moving.qr")} />
        <CopyField label={t("invite.private_link")} text={address} />
        <p class="warning">{props.help}</p>
      </div>
    </Sheet>
  );
}
