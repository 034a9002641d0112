import type { Beat } from "../protocol/messages";
import { cardText } from "../text/phrase";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";
import { Name, type Player } from "../ui/Name";

/** A card that turns face up as it appears, with the name of whoever drew it. */
export function DrawnCard({ beat, players }: { beat: Beat; players: Player[] }) {
  if (beat.event?.event !== "card_drawn") return null;
  const { deck, seat } = beat.event;
  return (
    <div class={`drawn-card ${deck}`} key={beat.text}>
      <div class="card-back">
        <Icon name={deck} />
      </div>
      <div class="card-face">
        <Icon name={deck} />
        <div class="grow">
          <div class="row">
            <b>{t(`space.${deck}`)}</b>
            <Name player={players[seat]} />
          </div>
          <p>{cardText(beat)}</p>
        </div>
      </div>
    </div>
  );
}
