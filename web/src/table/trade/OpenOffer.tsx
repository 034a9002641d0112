import type { AskQuote, ForTrade } from "../../protocol/messages";
import { t } from "../../text/t";
import { Scroller } from "../../ui/Scroller";
import { useTable } from "../ui_state";
import { Deal } from "./DealView";
import { Details } from "./Details";
import { useQuote } from "./quotes";

/** The offer on the table. A player who is part of it has their own side on the left. */
export function OpenOffer({ offer }: { offer: ForTrade }) {
  const { room, desk, seat, playing } = useTable();
  const { from, give, take, lift, before } = offer;
  const [to] = offer.seats;
  let action: AskQuote["action"] | null = null;
  if (seat === to) action = { do: "accept", seat, lift: desk.lift.value };
  if (seat === from) action = { do: "offer", seat, to, give, take, lift };
  const { quote, fresh, current } = useQuote(action);
  const sides = [
    { giver: from, goods: give, was: before?.[1] },
    { giver: to, goods: take, was: before?.[0] },
  ];
  if (seat === to) sides.reverse();
  const onChange = (deeds: number[]) => {
    desk.lift.value = deeds;
  };
  return (
    <Scroller class="panel offer fits" label={t("trade.offer")} busy={action !== null && !fresh}>
      <div class="row">
        <h2 class="eyebrow grow">{offer.counters ? t("trade.counter_offer") : t("trade.offer")}</h2>
        {(room?.isMember || !room?.screen) && (
          <Details
            sides={sides}
            lift={playing === to ? { deeds: desk.lift.value, onChange } : undefined}
          />
        )}
      </div>
      <Deal sides={sides} quote={quote} stale={!current} />
    </Scroller>
  );
}
