import { useEffect } from "preact/hooks";
import { DeedCard, RentRange, SetHolders } from "../board/DeedCard";
import { setOf } from "../board/spaces";
import { BID_STEP, SPACES } from "../protocol/facts";
import type { ForBid } from "../protocol/messages";
import { shortName, spaceName } from "../text/board";
import { money, readAmount } from "../text/money";
import { isolated, t, tx } from "../text/t";
import { AmountField } from "../ui/AmountField";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { Chip, Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import { Scroller } from "../ui/Scroller";
import { bidOf } from "./bidding";
import { addressed, useTable } from "./ui_state";

const STEPS = [10, 50, 100];

export function Auction({ auction }: { auction: ForBid }) {
  const { desk, info, view, playing } = useTable();
  const { lot, high, leader, bidders, passed } = auction;
  const deed = typeof lot === "number" ? lot : null;
  const gone = (seat: number) => info.rules.bidding === "turns" && passed.includes(seat);
  return (
    <div class="showcase auction fits">
      {deed !== null && <DeedCard index={deed} percent={view.rent_percent} />}
      <Scroller class="panel stack fits" label={t("auction.title")}>
        <h2>
          <button
            type="button"
            class="lot"
            data-set={deed === null ? "green" : setOf(deed)}
            disabled={deed === null}
            onClick={() => deed !== null && desk.show({ kind: "space", space: deed })}
          >
            <Icon name="gavel" label={t("auction.label")} />
            <span class="grow">
              {typeof lot === "number" ? spaceName(lot) : t(`auction.last.${lot}`)}
            </span>
            {deed !== null && (
              <small>{t("deed.price", { amount: money(SPACES[deed].price) })}</small>
            )}
          </button>
        </h2>
        {deed !== null && <RentRange index={deed} percent={view.rent_percent} />}
        {deed !== null && <SetHolders index={deed} view={view} players={info.seats} />}
        <div class="row high-bid">
          <span class="sum" key={high}>
            {leader === null ? t("auction.no_bids") : money(high)}
          </span>
          {leader === "bank" && <b>{t("auction.by_bank")}</b>}
          {typeof leader === "number" &&
            tx("auction.by", { name: <Name player={info.seats[leader]} /> })}
        </div>
        <div class="row bidders">
          <small class="muted">{t("auction.still_in")}</small>
          {bidders
            .filter((seat) => !gone(seat))
            .map((seat) => (
              <span
                key={seat}
                class={auction.seats.includes(seat) ? "asked" : ""}
                role="img"
                aria-label={isolated(info.seats[seat].name)}
                title={isolated(info.seats[seat].name)}
              >
                <Chip token={info.seats[seat].token} />
              </span>
            ))}
        </div>
        {playing !== null && bidders.includes(playing) && !gone(playing) && (
          <Bidder auction={auction} />
        )}
      </Scroller>
    </div>
  );
}

function Bidder({ auction }: { auction: ForBid }) {
  const table = useTable();
  const { source, desk, info, view, seat } = table;
  const { cash } = view.players[seat ?? 0];
  const { options, option, least, amount, refusal, place, typed } = bidOf(table, auction);
  const { bid_limit: limit = null, leave_auction: left } = source.you.value.orders ?? {};
  const base = info.rules.starting_bid === "price" ? auction.high || least : auction.high;
  let autoRefusal = typed ? null : t("ui.not_an_amount");
  const step = BID_STEP[info.rules.bidding];
  if (amount % step) autoRefusal = t("refusal.bid_step", { amount: money(step) });
  if (typed && amount > cash) autoRefusal = t("refusal.yours.cash", { amount: money(cash) });
  if (typed && amount < least) autoRefusal = t("auction.least", { amount: money(least) });
  const type = (text: string) => {
    desk.bid.value = text;
  };
  // Clear an amount that has been outbid, unless it is still being typed.
  useEffect(() => {
    const typing = document.activeElement?.closest(".amount");
    if (!typing && (readAmount(desk.bid.value) ?? 0) < least) type("");
  }, [least]);

  if (limit !== null || left) {
    return (
      <div class="row bidder">
        <b class="grow">
          {addressed(
            table,
            limit === null
              ? t("auction.staying_out")
              : t("auction.auto_on", { amount: money(limit) }),
          )}
        </b>
        <Button small onClick={() => source.order({ bid_limit: null, leave_auction: false })}>
          {limit === null ? t("auction.rejoin") : t("auction.stop")}
        </Button>
      </div>
    );
  }
  return (
    <div class="stack bidder">
      {typeof auction.lot !== "number" && option && (
        <Select
          label={t("auction.site")}
          choices={options.map(({ space }) => [space ?? null, shortName(space ?? 0)])}
          value={option.space ?? null}
          onChange={(site) => {
            desk.site.value = site;
          }}
        />
      )}
      <div class="row">
        <AmountField
          label={t("auction.your_bid")}
          typed={desk.bid.value}
          placeholder={String(least)}
          onType={type}
          onEnter={() => option && !refusal && place()}
        />
        {info.rules.any_bid &&
          STEPS.map((raise) => (
            <Button
              key={raise}
              small
              repeats
              label={t("auction.raise", { step: raise })}
              onClick={() =>
                type(String(Math.max(least, (desk.bid.value ? amount : base) + raise)))
              }
            >
              +{raise}
            </Button>
          ))}
      </div>
      {source.autoBids && (
        <div class="row">
          <Button
            small
            class="grow"
            refusal={autoRefusal}
            onClick={() => source.order({ bid_limit: amount })}
          >
            {t("auction.auto", { amount: money(amount) })}
          </Button>
          {info.rules.bidding === "open" && (
            <Button small onClick={() => source.order({ leave_auction: true })}>
              {t("auction.stay_out")}
            </Button>
          )}
        </div>
      )}
    </div>
  );
}
