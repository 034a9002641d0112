import { useState } from "preact/hooks";
import { showError } from "../api/http";
import { spellCode } from "../lib/codes";
import type { Ban, HostedRoom, HostedRooms } from "../protocol/messages";
import { isolated, listed, t } from "../text/t";
import { Button } from "../ui/Button";
import { Day } from "../ui/Day";
import { Icon } from "../ui/Icon";
import { bytesText } from "./bytes";
import { RoomSheet } from "./RoomSheet";
import { askHost } from "./requests";
import { useRoute } from "./useRoute";

const AT_FIRST = 8;
/** The server gives no more at once. Older rooms are found by their codes. */
const AT_MOST = 1000;

export function Rooms() {
  const [count, setCount] = useState(AT_FIRST);
  const [code, setCode] = useState("");
  const [opened, setOpened] = useState<HostedRoom | null>(null);
  const asked = new URLSearchParams({ count: String(count), code });
  const [list, loadRooms] = useRoute<HostedRooms>(`/rooms?${asked}`);
  const [bans, loadBans] = useRoute<Ban[]>("/bans");
  const load = () => Promise.all([loadRooms(), loadBans()]);
  const { rooms, total } = list && !(list instanceof Error) ? list : { rooms: [], total: 0 };
  const failure = [list, bans].find((each) => each instanceof Error);
  return (
    <section class="panel stack">
      <div class="row wrap">
        <h2 class="grow">{t("hosting.rooms")}</h2>
        {(total > AT_FIRST || code) && (
          <input
            class="field"
            type="search"
            aria-label={t("hosting.find")}
            placeholder={t("hosting.find")}
            value={code}
            onInput={(event) => setCode(event.currentTarget.value)}
          />
        )}
      </div>
      {failure ? (
        <div class="row wrap warning">
          <p class="grow">{failure.message}</p>
          <Button small onClick={load}>
            {t("door.try_again")}
          </Button>
        </div>
      ) : (
        list && !total && <p class="muted">{t("hosting.no_rooms")}</p>
      )}
      {total > 0 && (
        <ul>
          {rooms.map((room) => (
            <RoomRow key={room.code} room={room} onOpen={() => setOpened(room)} />
          ))}
        </ul>
      )}
      {total > rooms.length && count < AT_MOST && (
        <Button tone="quiet" onClick={() => setCount(Math.min(count * 4, AT_MOST))}>
          {t("hosting.more_rooms", { count: total - rooms.length })}
        </Button>
      )}
      {Array.isArray(bans) && <Bans bans={bans} onChange={load} />}
      {opened && (
        <RoomSheet
          room={rooms.find((room) => room.code === opened.code) ?? opened}
          onChange={load}
          onClose={() => setOpened(null)}
        />
      )}
    </section>
  );
}

function RoomRow({ room, onOpen }: { room: HostedRoom; onOpen: () => void }) {
  const { code, phase, players, played, bytes } = room;
  return (
    <li>
      <button type="button" class="listing row" onClick={onOpen}>
        <span class="grow">
          <b>
            {spellCode(code)} <span class="tag">{t("hosting.phase", { phase })}</span>
          </b>
          <span class="players shortened">
            {players ? listed(players.map(isolated)) : t("door.title.damaged")}
          </span>
        </span>
        <small class="muted">
          <Day seconds={played} />
          <br />
          {bytesText(bytes)}
        </small>
        <Icon name="right" />
      </button>
    </li>
  );
}

function Bans({ bans, onChange }: { bans: Ban[]; onChange: () => unknown }) {
  const lift = (id: string) => askHost("DELETE", `/bans/${id}`).then(onChange, showError);
  return (
    <div class="way stack">
      <h3>{t("hosting.bans")}</h3>
      {!bans.length && <p class="muted">{t("hosting.no_bans")}</p>}
      {bans.map(({ id, name }) => (
        <div key={id} class="row">
          <bdi class="grow">{name}</bdi>
          <Button small label={`${t("hosting.unban")}: ${name}`} onClick={() => lift(id)}>
            {t("hosting.unban")}
          </Button>
        </div>
      ))}
    </div>
  );
}
