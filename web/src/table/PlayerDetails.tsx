import type { ComponentChildren } from "preact";
import { DeedName } from "../board/DeedCard";
import { deedsOf, levelText, rentText } from "../board/spaces";
import { Buildings } from "../board/Tile";
import type { View } from "../protocol/messages";
import { money } from "../text/money";
import { Figures } from "../ui/Figures";
import { SetProgress } from "./Players";

export function PlayerDetails(props: { view: View; seat: number; children?: ComponentChildren }) {
  const { view, seat } = props;
  const { cash, assets, jail_cards, out } = view.players[seat];
  const figures = { Cash: money(cash), Assets: money(assets), "Jail cards": jail_cards.length };
  return (
    <div class="stack">
      <Figures figures={figures} />
      {out ? <p class="muted">Out of the game.</p> : <SetProgress view={view} seat={seat} />}
      <ul class="holders">
        {deedsOf(view, seat).map((deed) => {
          const { level, mortgaged, rent } = view.deeds[deed];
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
              <span class="muted">{mortgaged ? "mortgaged" : `rent ${rentText(deed, rent)}`}</span>
            </li>
          );
        })}
      </ul>
      {props.children}
    </div>
  );
}
