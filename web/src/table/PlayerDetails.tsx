import type { ComponentChildren } from "preact";
import { DeedName } from "../board/DeedCard";
import { deedsOf, earningText, levelText } from "../board/spaces";
import { Buildings } from "../board/Tile";
import type { View } from "../protocol/messages";
import { money } from "../text/money";
import { t } from "../text/t";
import { Figures } from "../ui/Figures";
import { SetProgress } from "./Players";

export function PlayerDetails(props: { view: View; seat: number; children?: ComponentChildren }) {
  const { view, seat } = props;
  const { cash, assets, jail_cards, out } = view.players[seat];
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
              <span class="muted">{earningText(deed, view.deeds[deed])}</span>
            </li>
          );
        })}
      </ul>
      {props.children}
    </div>
  );
}
