import { DeedName } from "../board/DeedCard";
import { deedsOf } from "../board/spaces";
import { toggled } from "../lib/lists";
import type { Goods } from "../protocol/messages";
import { money } from "../text/money";
import { reasonOf } from "../text/phrase";
import { t } from "../text/t";
import { AmountField } from "../ui/AmountField";
import { Button } from "../ui/Button";
import { Chip, Icon } from "../ui/Icon";
import { Scroller } from "../ui/Scroller";
import { AskTerms } from "./AskTerms";
import { badlyTyped, type Draft, isEmpty, NO_DRAFT, NO_PILE, termsOf } from "./deal";
import { type AtTable, useTable } from "./desk";
import { Giver } from "./OpenOffer";
import { KeepOrLift, Outcome, useQuote } from "./quotes";

function rivalsOf({ view, seat }: AtTable): number[] {
  return view.players.flatMap(({ out }, at) => (out || at === seat ? [] : [at]));
}

export function partnerOf(table: AtTable): number {
  const { to } = table.desk.draft.value;
  const rivals = rivalsOf(table);
  return to !== null && rivals.includes(to) ? to : rivals[0];
}

export function TradeEditor({ seat }: { seat: number }) {
  const table = useTable();
  const { room, desk, info, view } = table;
  const draft = desk.draft.value;
  const to = partnerOf(table);
  const countering = room.option("counter") !== undefined;
  const terms = termsOf(draft, view, seat, to);
  const move = countering
    ? ({ do: "counter", ...terms } as const)
    : ({ do: "offer", to, ...terms } as const);
  const empty = isEmpty(terms.give) && isEmpty(terms.take);
  const { quote, fresh } = useQuote({ ...move, seat });
  const change = (part: Partial<Draft>) => {
    desk.draft.value = { ...draft, to, ...part };
  };

  let refusal = fresh ? reasonOf(quote) : "";
  if (!countering && !room.option("offer")) refusal = t("trade.not_now");
  if (empty) refusal = t("trade.empty");
  if (badlyTyped(draft)) refusal = t("ui.not_an_amount");
  const send = async () => {
    change({});
    if (await room.act(move)) desk.open(null);
  };
  return (
    <div class="editor">
      {!countering && (
        <fieldset class="partners" aria-label={t("trade.with")}>
          {rivalsOf(table).map((rival) => (
            <Button
              key={rival}
              small
              label={t("trade.with_named", { name: info.seats[rival].name })}
              pressed={rival === to}
              onClick={() => rival === to || change({ to: rival, take: NO_PILE })}
            >
              <Chip token={info.seats[rival].token} />
              <bdi class="shortened">{info.seats[rival].name}</bdi>
            </Button>
          ))}
        </fieldset>
      )}
      <div class="sides">
        {(["give", "take"] as const).map((side) => {
          const giver = side === "give" ? seat : to;
          const other = side === "give" ? "take" : "give";
          return (
            <div class="side" key={side}>
              <Giver seat={giver} />
              <Shelf side={side} giver={giver} goods={terms[side]} change={change} />
              <AmountField
                label={side === "give" ? t("trade.cash_give") : t("trade.cash_get")}
                typed={draft[side].cash}
                placeholder="0"
                // Cash goes one way only.
                onType={(cash) =>
                  change({
                    [side]: { ...draft[side], cash },
                    [other]: { ...draft[other], cash: "" },
                  })
                }
              />
              <Outcome quote={quote} seat={giver} />
            </div>
          );
        })}
      </div>
      <div class="row">
        <AskTerms seat={seat} to={to} give={terms.give} take={terms.take} />
        <small class="grow muted" role="status">
          {refusal}
        </small>
        {!empty && (
          <Button small tone="quiet" onClick={() => change({ ...NO_DRAFT, to })}>
            {t("trade.clear")}
          </Button>
        )}
        <Button tone="main" refusal={refusal} onClick={send}>
          {countering ? t("trade.send_counter") : t("trade.send")}
        </Button>
      </div>
    </div>
  );
}

interface ShelfProps {
  side: "give" | "take";
  giver: number;
  goods: Required<Goods>;
  change: (part: Partial<Draft>) => void;
}

/** All that one side could put in. */
function Shelf({ side, giver, goods, change }: ShelfProps) {
  const { room, desk, view } = useTable();
  const draft = desk.draft.value;
  const pile = draft[side];
  const { cash, jail_cards } = view.players[giver];
  const built = (deed: number) => room.game.value?.untradable?.includes(deed) ?? false;
  const deeds = deedsOf(view, giver).sort((a, b) => Number(built(a)) - Number(built(b)));
  return (
    <Scroller class="shelf" label={side === "give" ? t("trade.yours") : t("trade.theirs")}>
      {deeds.map((deed) => {
        const { mortgaged } = view.deeds[deed];
        const chosen = goods.deeds.includes(deed);
        return (
          <div key={deed} data-deed={deed}>
            <Button
              small
              pressed={chosen}
              refusal={built(deed) && !chosen ? t("trade.built") : null}
              onClick={() => change({ [side]: { ...pile, deeds: toggled(pile.deeds, deed) } })}
            >
              <DeedName index={deed} />
              {mortgaged && <small>{t("deed.mortgaged")}</small>}
              {chosen && draft.answer?.added?.includes(deed) && (
                <span class="tag">{t("trade.new")}</span>
              )}
              {chosen && <Icon name="check" />}
            </Button>
            {chosen && mortgaged && side === "take" && (
              <KeepOrLift deed={deed} lift={draft.lift} onChange={(lift) => change({ lift })} />
            )}
          </div>
        );
      })}
      {jail_cards.map((deck) => (
        <Button
          key={deck}
          small
          label={t("trade.jail_card_from", { deck: t(`space.${deck}`) })}
          pressed={goods.jail_cards.includes(deck)}
          onClick={() => change({ [side]: { ...pile, cards: toggled(pile.cards, deck) } })}
        >
          <span>
            <Icon name="key" /> {t("trade.jail_card")}
          </span>
          {goods.jail_cards.includes(deck) && <Icon name="check" />}
        </Button>
      ))}
      <small class="muted">
        {t(deeds.length ? "trade.cash_held" : "trade.only_cash", { amount: money(cash) })}
      </small>
    </Scroller>
  );
}
