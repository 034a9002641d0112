import { useEffect, useRef, useState } from "preact/hooks";
import { toast } from "../../lib/toast";
import type { OfferNews, SideOffer, YourDays } from "../../protocol/messages";
import { tell } from "../../text/phrase";
import { isolated, t } from "../../text/t";
import { Button } from "../../ui/Button";
import { Deal } from "../trade/DealView";
import { Details } from "../trade/Details";
import { pileOf } from "../trade/deal";
import { useQuote } from "../trade/quotes";
import { useTable } from "../ui_state";
import { showDays } from "./sheet";

/** How many offers, and pieces of news about them, the player has yet to answer or dismiss. */
export function waitingFor({ offers, news }: YourDays, seat: number): number {
  return news.length + offers.filter((it) => !it.agreed && it.terms.action.to === seat).length;
}

/** An offer that waits is in no log, so nothing else on the table shows that it has gone. */
export function useSentToast({ offers }: YourDays, seat: number): void {
  const { info } = useTable();
  const newest = offers.findLast((it) => it.terms.action.seat === seat);
  const told = useRef(newest?.id ?? 0);
  useEffect(() => {
    if (!newest || newest.id <= told.current) return;
    told.current = newest.id;
    toast(t("days.offer.sent", { name: isolated(info.seats[newest.terms.action.to].name) }));
  }, [newest?.id]);
}

export function Offers({ days, seat }: { days: YourDays; seat: number }) {
  return (
    <>
      {days.news.map((news) => (
        <News key={news.id} news={news} />
      ))}
      {days.offers.map((offer) => (
        <Offer key={offer.id} offer={offer} seat={seat} />
      ))}
    </>
  );
}

function News({ news: { id, other, why } }: { news: OfferNews }) {
  const { source, info } = useTable();
  const name = isolated(info.seats[other].name);
  const dismiss = () => source.send({ type: "answer_offer", offer: id, accept: false });
  return (
    <div class="row side-offer">
      <span class="grow">{t("days.no_deal", { name, reason: tell(why, info.seats) })}</span>
      <Button small tone="quiet" icon="close" label={t("days.dismiss")} onClick={dismiss} />
    </div>
  );
}

function Offer({ offer, seat }: { offer: SideOffer; seat: number }) {
  const { source, desk, info } = useTable();
  const [lift, setLift] = useState<number[]>([]);
  const made = offer.terms.action;
  const mine = made.seat === seat;
  const to = mine ? made.to : made.seat;
  const [give = {}, take = {}] = mine ? [made.give, made.take] : [made.take, made.give];
  const lifted = mine ? made.lift : offer.agreed ? offer.lift : lift;
  const { quote, current } = useQuote({ do: "offer", seat, to, give, take, lift: lifted });
  const sides = [
    { giver: seat, goods: give },
    { giver: to, goods: take },
  ];
  const state = offer.agreed ? "agreed" : mine ? "sent" : "received";
  const name = isolated(info.seats[to].name);
  const answer = (accept: boolean) => async () => {
    const done = await source.send({ type: "answer_offer", offer: offer.id, accept, lift });
    // A deal that is played at once just vanishes from the sheet.
    if (done && accept) toast(t("days.agreed", { name }));
  };
  const counter = () => {
    desk.drafts.setOffer(seat, to, { give: pileOf(give), take: pileOf(take), lift: [] });
    showDays(null);
    desk.tradeWith(seat, to);
  };
  return (
    <section class="stack side-offer">
      <div class="row">
        <h3 class="grow">{t(`days.offer.${state}`, { name })}</h3>
        <Details
          sides={sides}
          lift={state === "received" ? { deeds: lift, onChange: setLift } : undefined}
        />
      </div>
      <Deal sides={sides} quote={quote} stale={!current} />
      {state === "sent" && <Button onClick={answer(false)}>{t("dock.withdraw")}</Button>}
      {state === "received" && (
        <div class="row wrap answers">
          <Button class="grow" onClick={answer(false)}>
            {t("dock.reject")}
          </Button>
          <Button class="grow" onClick={counter}>
            {t("dock.counter")}
          </Button>
          <Button class="grow" tone="main" refusal={tell(quote?.fault)} onClick={answer(true)}>
            {t("dock.accept")}
          </Button>
        </div>
      )}
    </section>
  );
}
