import { linkTo } from "../api/http";
import { Face } from "../board/Face";
import { useRoom } from "../game/socket";
import { siteUrl } from "../lib/basePathAndBuild";
import { spellCode } from "../lib/codes";
import { useTitle, useWakeLock } from "../lib/screen";
import { Start } from "../lobby/Start";
import { InviteQr } from "../room/InviteQr";
import { NobodyCanJoin } from "../room/NobodyCanJoin";
import { t, tx } from "../text/t";
import { Chip } from "../ui/Icon";
import { Logo } from "../ui/Logo";

export function TvLobby() {
  const { room, info } = useRoom();
  useTitle(t("lobby.title_with_code", { code: spellCode(info.code) }));
  useWakeLock(true);
  const address = <code>{linkTo("").replace(/^https?:\/\//, "")}</code>;
  return (
    <main class="tv-lobby felt">
      <div class="stack joining">
        <InviteQr code={info.code} />
        <p>{tx("tv.join", { address })}</p>
        <p class="code">{spellCode(info.code)}</p>
      </div>
      <div class="stack">
        <h1>
          <Logo />
        </h1>
        <ol class="tv-seats">
          {info.seats.map(({ token, name, bot }) => (
            <li key={token} class={`row ${name ? "" : "empty"}`}>
              <Chip token={token} />
              {name ? <bdi class="shortened">{name}</bdi> : t("lobby.empty")}
              {bot && <Face personality={bot.personality} />}
              {bot && <span class="unseen">{t("seat.bot")}</span>}
            </li>
          ))}
        </ol>
        <NobodyCanJoin code={info.code} />
        {room.isMember && (
          <a class="button plain" href={siteUrl(`/room/${info.code}`)}>
            {t("tv.to_lobby")}
          </a>
        )}
      </div>
      {room.hosting && <Start />}
    </main>
  );
}
