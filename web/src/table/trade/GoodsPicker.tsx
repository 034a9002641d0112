import { useRef } from "preact/hooks";
import { MiniDeed } from "../../board/MiniDeed";
import { SET_NAMES, setOf } from "../../board/spaces";
import { toggled } from "../../lib/lists";
import { SETS } from "../../protocol/facts";
import { shortName } from "../../text/board";
import { money } from "../../text/money";
import { t } from "../../text/t";
import { Button } from "../../ui/Button";
import { Chip, Icon } from "../../ui/Icon";
import { Name } from "../../ui/Name";
import { Scroller } from "../../ui/Scroller";
import { useTable } from "../ui_state";
import { type Side, withDeed } from "./deal";
import type { Editing } from "./editing";

/** All that one side could put in, by set. What is in the deal but no longer theirs stays too. */
export function GoodsPicker({ side, editing }: { side: Side; editing: Editing }) {
  const { source, info, view } = useTable();
  const { draft, change } = editing;
  const [pile, giver] = [draft[side], side === "give" ? editing.seat : editing.to];
  const { cash, jail_cards } = view.players[giver];
  const built = (deed: number) => source.game.value?.untradable?.includes(deed) ?? false;
  const shown = (deed: number) => view.deeds[deed]?.owner === giver || pile.deeds.includes(deed);
  const sets = SET_NAMES.map((set) => SETS[set].filter(shown))
    .filter((deeds) => deeds.length)
    .sort((a, b) => Number(built(a[0])) - Number(built(b[0])));
  // While the editor is open each deed keeps its place, and a new one goes last.
  const places = useRef<number[]>([]);
  places.current = [...new Set([...places.current, ...sets.flat()])];
  const cards = [...new Set([...jail_cards, ...pile.cards])];
  return (
    <div class={`shelf ${side}`}>
      <div class="row">
        <Name player={info.seats[giver]} />
        <b>{money(cash)}</b>
      </div>
      <Scroller label={side === "give" ? t("trade.yours") : t("trade.theirs")}>
        {places.current.map((deed) => {
          if (!shown(deed)) return <span key={deed} />;
          const chosen = pile.deeds.includes(deed);
          return (
            <Button
              key={deed}
              class={`pick pick-${deed}`}
              pressed={chosen}
              refusal={built(deed) && !chosen ? t("trade.built") : null}
              onClick={() => change(withDeed(draft, side, deed))}
            >
              <MiniDeed index={deed} view={view}>
                <Holders deed={deed} />
              </MiniDeed>
              {chosen && <Icon name="check" />}
            </Button>
          );
        })}
        {cards.map((deck) => (
          <Button
            key={deck}
            class="pick"
            label={t("trade.jail_card_from", { deck: t(`space.${deck}`) })}
            pressed={pile.cards.includes(deck)}
            onClick={() =>
              change({ ...draft, [side]: { ...pile, cards: toggled(pile.cards, deck) } })
            }
          >
            <span class={`mini-deed jail-card ${deck}`}>
              <b>{t("trade.jail_card")}</b>
              <Icon name="key" />
            </span>
            {pile.cards.includes(deck) && <Icon name="check" />}
          </Button>
        ))}
        {!sets.length && !cards.length && <small class="muted">{t("trade.only_cash")}</small>}
      </Scroller>
    </div>
  );
}

/** Who holds the rest of the set. A ring is a deed that is unsold. */
function Holders({ deed }: { deed: number }) {
  const { info, view } = useTable();
  const rest = SETS[setOf(deed)].filter((other) => other !== deed);
  const owners = rest.map((other) => info.seats[view.deeds[other]?.owner]);
  const label = rest
    .map((other, at) => `${shortName(other)}: ${owners[at]?.name ?? t("deed.unsold")}`)
    .join(", ");
  return (
    <span class="rest" role="img" aria-label={label} title={label}>
      {owners.map((owner, at) => (owner ? <Chip key={at} token={owner.token} /> : <i key={at} />))}
    </span>
  );
}
