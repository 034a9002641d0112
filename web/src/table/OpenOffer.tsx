import type { ComponentChildren } from "preact";
import { DeedName } from "../board/DeedCard";
import type { AskQuote, ForTrade, Goods } from "../protocol/messages";
import { money } from "../text/money";
import { t, tx } from "../text/t";
import { Chip, Icon } from "../ui/Icon";
import { Scroller } from "../ui/Scroller";
import { isEmpty } from "./deal";
import { useTable } from "./desk";
import { KeepOrLift, Outcome, useQuote } from "./quotes";

/** The offer on the table. A player who is part of it has their own side on the left. */
export function OpenOffer({ offer }: { offer: ForTrade }) {
  const { desk, seat, playing } = useTable();
  const { from, give, take, lift, before } = offer;
  const [to] = offer.seats;
  let action: AskQuote["action"] | null = null;
  if (seat === to) action = { do: "accept", seat, lift: desk.lift.value };
  if (seat === from) action = { do: "offer", seat, to, give, take, lift };
  const { quote } = useQuote(action);
  const sides = [
    { giver: from, goods: give, was: before?.[1] },
    { giver: to, goods: take, was: before?.[0] },
  ];
  if (seat === to) sides.reverse();
  return (
    <Scroller class="panel offer" label={t("trade.offer")}>
      <h2 class="eyebrow">{offer.counters ? t("trade.counter_offer") : t("trade.offer")}</h2>
      <div class="sides">
        {sides.map(({ giver, goods, was }) => (
          <div class="side" key={giver}>
            <Giver seat={giver} />
            <Pile goods={goods} was={was} choosing={playing === to && giver === from} />
            {action && <Outcome quote={quote} seat={giver} />}
          </div>
        ))}
      </div>
    </Scroller>
  );
}

export function Giver({ seat }: { seat: number }) {
  const table = useTable();
  const { token, name } = table.info.seats[seat];
  return (
    <h3 class="name">
      <Chip token={token} />
      {seat === table.seat && !table.room.device.shared.value
        ? t("trade.you_give")
        : tx("trade.gives", { name: <bdi class="shortened">{name}</bdi> })}
    </h3>
  );
}

function Pile({ goods, was, choosing }: { goods: Goods; was?: Goods; choosing: boolean }) {
  const { desk, view } = useTable();
  /** Each item of now and before, marked if it is in only one of them. */
  const lines = <T extends string | number>(
    now: T[] = [],
    then: T[] = [],
    show: (item: T) => ComponentChildren,
  ) =>
    [...new Set([...now, ...then])].map((item) => (
      <li key={item}>
        {now.includes(item) ? show(item) : <del>{show(item)}</del>}
        {was && !then.includes(item) && <span class="tag">{t("trade.new")}</span>}
        {!now.includes(item) && <span class="unseen">{t("trade.taken_out")}</span>}
      </li>
    ));
  const deed = (index: number) => {
    const mortgaged = view.deeds[index]?.mortgaged && goods.deeds?.includes(index);
    return (
      <>
        <DeedName index={index} />
        {mortgaged && <small class="muted">{t("deed.mortgaged")}</small>}
        {mortgaged && choosing && (
          <KeepOrLift
            deed={index}
            lift={desk.lift.value}
            onChange={(lift) => {
              desk.lift.value = lift;
            }}
          />
        )}
      </>
    );
  };
  const cash = (pile?: Goods) => (pile?.cash ? [pile.cash] : []);
  return (
    <ul class="pile">
      {lines(goods.deeds, was?.deeds, deed)}
      {lines(goods.jail_cards, was?.jail_cards, () => (
        <span>
          <Icon name="key" /> {t("trade.jail_card")}
        </span>
      ))}
      {lines(cash(goods), cash(was), (amount) => (
        <b>
          <Icon name="coins" /> {money(amount)}
        </b>
      ))}
      {isEmpty(goods) && <li class="muted">{t("trade.nothing")}</li>}
    </ul>
  );
}
