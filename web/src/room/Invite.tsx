import { useState } from "preact/hooks";
import { linkTo, me } from "../api/http";
import { spellCode } from "../lib/codes";
import { Button } from "../ui/Button";
import { CopyField } from "../ui/CopyField";
import { useRoom } from "./room";

export function Invite() {
  const { info } = useRoom();
  return (
    <div class="stack">
      <div class="row invite">
        <div class="grow">
          <h3 class="eyebrow">Room code</h3>
          <p class="code">{spellCode(info.code)}</p>
          <small class="muted">Friends can type the code, scan it, or follow the link.</small>
        </div>
        <img src={`/api/rooms/${info.code}/qr.svg`} alt="QR code of the invite link" />
      </div>
      <CopyField label="Invite link" text={linkTo(`/room/${info.code}`)} />
      {me.value?.origin === null && (
        <p class="warning">
          This server listens only on this machine, so nobody else can join. To open it to your
          network, start it with <code>passgo serve --lan</code>. This room will still be here.
        </p>
      )}
    </div>
  );
}

export function MoveDevice() {
  const { room, info } = useRoom();
  const [key, setKey] = useState<string | null | undefined>();
  if (!key) {
    const ask = async () => setKey((await room.send({ type: "ask_move_key" }))?.move_key);
    return (
      <Button icon="device" onClick={ask}>
        Move to another device
      </Button>
    );
  }
  return (
    <>
      <CopyField label="Private link" text={linkTo(`/room/${info.code}#move=${key}`)} />
      <p class="warning">
        Whoever opens this link takes your seat, so keep it private. It works once.
      </p>
    </>
  );
}
