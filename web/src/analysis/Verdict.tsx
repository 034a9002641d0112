import { setLabel } from "../board/spaces";
import type { Deal, Deck, Position } from "../game/position";
import { toggled } from "../lib/lists";
import { SPACES } from "../protocol/facts";
import type { DealCheck, DealSide, FairPrice } from "../protocol/messages";
import { shortName } from "../text/board";
import { money, points } from "../text/money";
import { Told } from "../text/phrase";
import { isolated, listed, t, tx } from "../text/t";
import { Button } from "../ui/Button";
import { Toggle } from "../ui/fields";
import { Name, type Player } from "../ui/Name";
import { goodsOf, offerOf, withCash } from "./deal";
import type { Entry } from "./entry";
import type { Judgement } from "./judgement";
import { playersOf } from "./shown";

/** A gain that would be shown as none. */
const NO_GAIN = 0.005;

interface Props {
  entry: Entry;
  deal: Deal;
  judgement: Judgement;
}

/** On the stage: what the deal still needs, or who it is good for and what would be fair. */
export function Verdict({ entry, deal, judgement: { found, stale } }: Props) {
  const position = entry.position.value;
  const players = playersOf(position);
  const check = offerOf(position) && found?.deal;
  if (!check) {
    const lacksPlayer = deal.seats.length === 1 && deal.deeds.length > 0;
    return (
      <>
        <p class="task">{t(lacksPlayer ? "analysis.tap_partner" : "analysis.tap_dealt")}</p>
        <p class="muted">{t("analysis.tap_dealt_help")}</p>
      </>
    );
  }
  const { fault, fair, sides } = check;
  const takePrice = ({ cash }: FairPrice) =>
    entry.changeDeal(withCash({ ...deal, seats: sides.map(({ seat }) => seat) }, cash));
  return (
    <div class="stack deal-verdict" role="status" aria-busy={stale}>
      {fault ? (
        <p class="warning">
          <Told phrase={fault} players={players} />
        </p>
      ) : check.after ? (
        <Gains check={check} players={players} />
      ) : (
        <Receipts position={position} deal={deal} sides={sides} />
      )}
      {fair && (
        <p>
          {fairText(fair, sides, players)}{" "}
          {fair.borrows && fair.cash !== deal.cash && t("analysis.borrows")}
        </p>
      )}
      {fair && fair.cash !== deal.cash && (
        <Button
          small
          refusal={stale ? t("analysis.unchecked") : null}
          onClick={() => takePrice(fair)}
        >
          {t("analysis.use_price")}
        </Button>
      )}
      {sides.map(
        ({ seat, mortgages }) =>
          mortgages.length > 0 && (
            <p key={seat} class="muted">
              {t("analysis.mortgages", {
                name: isolated(players[seat].name),
                deeds: listed(mortgages.map((deed) => isolated(shortName(deed)))),
              })}
            </p>
          ),
      )}
    </div>
  );
}

function Gains({ check, players }: { check: DealCheck; players: Player[] }) {
  const { before, after, favours = null, sides } = check;
  const gains = players.map((_, seat) => (after?.[seat] ?? 0) - (before?.[seat] ?? 0));
  const top = gains.indexOf(Math.max(...gains));
  const outsider = gains[top] >= NO_GAIN && sides.every(({ seat }) => seat !== top);
  const named = (seat: number) => ({ name: <bdi>{players[seat].name}</bdi> });
  return (
    <>
      <h2>
        {favours === null
          ? t("analysis.even")
          : tx(favours === top ? "analysis.gains_most" : "analysis.better_for", named(favours))}
      </h2>
      <ul>
        {sides.map(({ seat }) => (
          <li key={seat} class="row">
            <Name player={players[seat]} />
            <b class={gains[seat] < 0 ? "loss" : "gain"}>
              {t("analysis.points", { change: points(gains[seat]) })}
            </b>
          </li>
        ))}
      </ul>
      {outsider && <p>{tx("analysis.outsider", named(top))}</p>}
    </>
  );
}

function fairText({ cash, even }: FairPrice, sides: DealSide[], players: Player[]): string {
  if (!cash) return t(even ? "analysis.fair_free" : "analysis.never_fair_free");
  const name = isolated(players[sides[Number(cash < 0)].seat].name);
  return t(even ? "analysis.fair" : "analysis.never_fair", { name, amount: money(Math.abs(cash)) });
}

/** What each side gets, and what follows from it. It needs no model. */
function Receipts(props: { position: Position; deal: Deal; sides?: DealSide[] }) {
  const { position, deal, sides } = props;
  const players = playersOf(position);
  return (
    <>
      {deal.seats.map((seat, at) => {
        const { deeds, jail_cards, cash } = goodsOf(position, deal, deal.seats[1 - at]);
        const { completes = [], fees, builds } = sides?.find((side) => side.seat === seat) ?? {};
        const price = deeds.reduce((sum, deed) => sum + SPACES[deed].price, 0);
        const goods = [
          ...deeds.map((deed) => isolated(shortName(deed))),
          ...jail_cards.map(() => t("trade.jail_card")),
          ...(cash ? [money(cash)] : []),
        ];
        const name = isolated(players[seat].name);
        const notes = [
          price > 0 && t("analysis.printed", { amount: money(price) }),
          completes.length > 0 &&
            t("trade.completes", { name, sets: listed(completes.map(setLabel)) }),
          fees && t("trade.fees", { who: "other", name, amount: money(fees) }),
          builds && t("analysis.builds", { amount: money(builds) }),
        ];
        return (
          <div key={seat} class="receipt">
            <h3>{tx("analysis.gets", { name: <Name player={players[seat]} /> })}</h3>
            <p>{goods.length ? listed(goods) : t("trade.nothing")}</p>
            {notes.map(
              (note, line) =>
                !!note && (
                  <p key={line} class="muted">
                    {note}
                  </p>
                ),
            )}
          </div>
        );
      })}
    </>
  );
}

export function DealDetails({ entry, deal, judgement: { found, stale } }: Props) {
  const position = entry.position.value;
  const cards = deal.seats.flatMap((seat) => position.players[seat].jail_cards);
  const toggle = (deck: Deck) => entry.changeDeal({ ...deal, cards: toggled(deal.cards, deck) });
  return (
    <div class="stack">
      {deal.seats.length === 2 && (
        <Receipts position={position} deal={deal} sides={stale ? [] : found?.deal?.sides} />
      )}
      {cards.map((deck) => (
        <Toggle
          key={deck}
          label={t("trade.jail_card_from", { deck: t(`space.${deck}`) })}
          value={deal.cards.includes(deck)}
          onChange={() => toggle(deck)}
        />
      ))}
      {found?.chances && <small class="muted">{t("analysis.method")}</small>}
    </div>
  );
}
