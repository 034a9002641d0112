import { linkTo, me } from "../api/http";
import { useRoom } from "../game/socket";
import { spellCode } from "../lib/codes";
import { t, tx } from "../text/t";
import { CopyField } from "../ui/CopyField";
import { InviteQr } from "./InviteQr";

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
        <InviteQr code={info.code} />
      </div>
      <CopyField label={t("invite.link")} text={linkTo(`/room/${info.code}`)} />
      {me.value?.origin === null && (
        <p class="warning">
          {tx("invite.local_only", {
            command: <code>passgo serve --lan</code>,
            share: <code>--share</code>,
          })}
        </p>
      )}
    </div>
  );
}
