import { linkTo } from "../api/http";
import { useRoom } from "../game/socket";
import { spellCode } from "../lib/codes";
import { t } from "../text/t";
import { CopyField } from "../ui/CopyField";
import { InviteQr } from "./InviteQr";
import { NobodyCanJoin } from "./NobodyCanJoin";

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
      <NobodyCanJoin code={info.code} />
    </div>
  );
}
