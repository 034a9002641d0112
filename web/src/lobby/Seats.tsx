import { useState } from "preact/hooks";
import { Face } from "../board/Face";
import { useRoom } from "../game/socket";
import type { SeatView } from "../protocol/messages";
import { useSetting } from "../room/SettingRows";
import { SEATS } from "../settings/offered";
import { t } from "../text/t";
import { Segments } from "../ui/fields";
import { Chip, Icon } from "../ui/Icon";
import { ratingText } from "../ui/Name";
import { SeatSheet } from "./SeatSheet";

/** A tile for each seat, which opens what can be done with it. */
export function Seats() {
  const { room, info } = useRoom();
  const count = useSetting("room", "seats", info.settings.seats);
  const [opened, setOpened] = useState<number | null>(null);
  return (
    <>
      <div class="row wrap seat-count">
        <h2 class="grow">{t("setting.seats")}</h2>
        {room.hosting && <Segments {...count} choices={SEATS.choices()} />}
      </div>
      <ol class="seats">
        {info.seats.map((seat, at) => (
          <li key={at}>
            <Seat seat={seat} at={at} onOpen={() => setOpened(at)} />
          </li>
        ))}
      </ol>
      {opened !== null && opened < info.seats.length && (
        <SeatSheet at={opened} onClose={() => setOpened(null)} />
      )}
    </>
  );
}

function Seat({ seat, at, onOpen }: { seat: SeatView; at: number; onOpen: () => void }) {
  const { room, info } = useRoom();
  const empty = seat.member === null && !seat.bot;
  const mine = room.device.has(seat.member);
  const notes = [
    mine && t(room.device.players.value.length > 1 ? "tag.here" : "tag.you"),
    seat.member === info.host && t("tag.host"),
    seat.hinted && t("seat.hinted"),
    seat.away && t("tag.away"),
    seat.program && t("seat.bot"),
    seat.bot
      ? t("seat.bot_level", { level: t(`level.${seat.bot.level}`) })
      : seat.rating && ratingText(seat.rating),
  ].filter(Boolean);
  return (
    <button
      type="button"
      class={`seat ${empty ? "empty" : ""} ${mine ? "own" : ""} ${info.drafting === at ? "drafting" : ""}`}
      onClick={onOpen}
    >
      <span class="portrait">
        {seat.bot && <Face personality={seat.bot.personality} />}
        {empty ? <Icon name="plus" /> : <Chip token={seat.token} />}
      </span>
      <span class="grow">
        <b class="shortened">{empty ? t("lobby.empty") : <bdi>{seat.name}</bdi>}</b>
        {notes.length > 0 && <small class="muted shortened">{notes.join(" · ")}</small>}
      </span>
    </button>
  );
}
