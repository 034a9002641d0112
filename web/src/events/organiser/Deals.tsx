import type { EventDeals, EventTable, Goods } from "../../protocol/messages";
import { spaceName } from "../../text/board";
import { money } from "../../text/money";
import { isolated, listed, t, tx } from "../../text/t";
import { useEvent } from "../Following";
import { useFetched } from "../useFetched";
import { nameOf } from "../words";

/** Each deal of a table with what either side was worth, by which a gift can be told. */
export function Deals({ table, route }: { table: EventTable; route: string }) {
  const { event } = useEvent();
  const answer = useFetched<EventDeals>(`/api/events/${event.code}${route}`, table.deals);
  if (!answer) return null;
  if (answer instanceof Error) return <p class="warning">{answer.message}</p>;
  const side = (giver: number, given: Goods, value: number) => {
    const seat = table.seats.find(({ player }) => player === giver) ?? { name: "" };
    const [name, goods] = [<b>{isolated(nameOf(seat))}</b>, goodsText(given)];
    return (
      <p class="row">
        <span class="grow">
          {goods ? tx("tournament.gave", { name, goods }) : tx("tournament.nothing", { name })}
        </span>
        <b>{money(value)}</b>
      </p>
    );
  };
  return (
    <>
      <h3>{t("tournament.deals")}</h3>
      <ol class="deal-list">
        {answer.deals.map((deal, at) => (
          <li key={at}>
            <small class="muted">{t("listing.turn", { turn: deal.turn })}</small>
            {side(deal.maker, deal.give, deal.give_value)}
            {side(deal.taker, deal.take, deal.take_value)}
          </li>
        ))}
      </ol>
      <small class="muted">
        {t(answer.deals.length ? "tournament.deal_values" : "tournament.no_deals")}
      </small>
    </>
  );
}

function goodsText({ deeds = [], jail_cards = [], cash }: Goods): string {
  const parts = [
    ...deeds.map((deed) => isolated(spaceName(deed))),
    ...jail_cards.map(() => t("trade.jail_card")),
    ...(cash ? [money(cash)] : []),
  ];
  return listed(parts);
}
