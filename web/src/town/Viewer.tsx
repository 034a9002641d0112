import { useState } from "preact/hooks";
import { setOf } from "../board/spaces";
import { SPACES } from "../protocol/facts";
import { type Board, currencyOf, spaceName } from "../text/board";
import { t } from "../text/t";
import { Scroller } from "../ui/Scroller";
import { priceIn } from "./currencies";
import { DEEDS } from "./names";
import { Preview } from "./Preview";

/** The host's board, for a guest in the lobby. */
export default function Viewer({ board }: { board: Board }) {
  const [lit, setLit] = useState(DEEDS[0]);
  const price = priceIn(currencyOf(board));
  return (
    <div class="town">
      <Preview board={board} lit={lit} onPick={setLit} />
      <Scroller label={t("town.names")}>
        <ol class="deed-names">
          {DEEDS.map((deed) => (
            <li key={deed} class="row" data-set={setOf(deed)}>
              <span class="grow">
                <bdi>{spaceName(deed, board)}</bdi>
              </span>
              <small class="muted">{price(SPACES[deed].price)}</small>
            </li>
          ))}
        </ol>
      </Scroller>
    </div>
  );
}
