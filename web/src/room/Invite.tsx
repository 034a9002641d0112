import { useState } from "preact/hooks";
import { linkTo, me } from "../api/http";
import { spellCode } from "../lib/codes";
import { t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { CopyField } from "../ui/CopyField";
import { useRoom } from "./room";

export function Invite() {
  const { info } = useRoom();
  return (
    <div class="stack">
      <div class="row invite">
        <div class="grow">
          <h3 class="eyebrow">{t("invite.code")}</h3>
          <p class="code">{spellCode(info.code)}</p>
          <small class="muted">{t("invite.help")}</small>
        </div>
        <img src={`/api/rooms/${info.code}/qr.svg`} alt={t("invite.qr")} />
      </div>
      <CopyField label={t("invite.link")} text={linkTo(`/room/${info.code}`)} />
      {me.value?.origin === null && (
        <p class="warning">
          {tx("invite.local_only", { command: <code>passgo serve --lan</code> })}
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
        {t("invite.move")}
      </Button>
    );
  }
  return (
    <>
      <CopyField label={t("invite.private_link")} text={linkTo(`/room/${info.code}#move=${key}`)} />
      <p class="warning">{t("invite.private_help")}</p>
    </>
  );
}
