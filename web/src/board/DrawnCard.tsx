import type { Beat, Phrase } from "../protocol/messages";
import { tell } from "../text/phrase";
import { t } from "../text/t";
import { Icon } from "../ui/Icon";

/** A card that turns face up as it appears. */
export function DrawnCard({ beat }: { beat: Beat }) {
  if (beat.event?.event !== "card_drawn") return null;
  const { deck } = beat.event;
  return (
    <div class={`drawn-card ${deck}`} key={beat.text}>
      <div class="card-back">
        <Icon name={deck} />
      </div>
      <div class="card-face">
        <Icon name={deck} />
        <div>
          <b>{t(`space.${deck}`)}</b>
          <p>{tell(beat.phrase?.args?.card as Phrase | undefined)}</p>
        </div>
      </div>
    </div>
  );
}
