import type { Beat } from "../protocol/messages";
import { inCurrency } from "../text/money";
import { Icon } from "../ui/Icon";

export const DECK_NAMES = { chance: "Chance", chest: "Community Chest" };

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
          <b>{DECK_NAMES[deck]}</b>
          <p>{inCurrency(/“(.*)”/.exec(beat.text)?.[1] ?? "")}</p>
        </div>
      </div>
    </div>
  );
}
