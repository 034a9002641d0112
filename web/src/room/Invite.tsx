import { linkTo, me } from "../api/http";
import { useRoom } from "../game/socket";
import { spellCode } from "../lib/codes";
import { t, tx } from "../text/t";
import { CopyField } from "../ui/CopyField";
import { InviteQr } from "./InviteQr";

export function Invite() {
  const { info } = useRoom();
  return (
    <div class="invite">
      <div>
        <h2 class="eyebrow">{t("lobby.invite")}</h2>
        <p class="code">{spellCode(info.code)}</p>
      </div>
      <InviteQr code={info.code} />
      <CopyField label={t("invite.link")} text={linkTo(`/room/${info.code}`)} />
      {me.value?.origin === null && (
        <details class="warning">
          <summary>{t("invite.nobody_can")}</summary>
          <p>
            {tx("invite.local_only", {
              command: <code>passgo serve --lan</code>,
              share: <code>--share</code>,
            })}
          </p>
        </details>
      )}
    </div>
  );
}
