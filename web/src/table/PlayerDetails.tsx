import type { ComponentChildren } from "preact";
import { Buildings } from "../board/Buildings";
import { DeedName } from "../board/DeedCard";
import { earningText } from "../board/rentText";
import { deedsOf, levelText } from "../board/spaces";
import type { View } from "../protocol/messages";
import { money } from "../text/money";
import { t } from "../text/t";
import { Figures } from "../ui/Figures";
import { SetProgress } from "./Players";

export function PlayerDetails(props: { view: View; seat: number; children?: ComponentChildren }) {
  const { view, seat } = props;
  const { cash, assets, jail_cards, out, first_lap } = view.players[seat];
  return (
    <div class="stack">
      <Figures
        figures={[
          [t("player.cash"), money(cash)],
          [t("player.assets"), money(assets)],
          [t("player.jail_cards"), jail_cards.length],
        ]}
      />
      {out ? (
        <p class="muted">{t("player.out_of_game")}</p>
      ) : (
        <SetProgress view={view} seat={seat} />
      )}
      {first_lap && <p>{t("seat.first_lap")}</p>}
      <ul class="holders">
        {deedsOf(view, seat).map((deed) => {
          const { level } = view.deeds[deed];
          return (
            <li key={deed}>
              <DeedName index={deed} />
              <span
                class="buildings grow"
                role="img"
                aria-label={levelText(level)}
                aria-hidden={!level}
              >
                <Buildings level={level} />
              </span>
              <span class="muted">{earningText(deed, view.deeds[deed], view.rent_percent)}</span>
            </li>
          );
        })}
      </ul>
      {props.children}
    </div>
  );
}
