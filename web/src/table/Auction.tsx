import { useEffect } from "preact/hooks";
import { DeedCard, RentRange, SetHolders } from "../board/DeedCard";
import { setOf } from "../board/spaces";
import { SPACES } from "../protocol/facts";
import type { ForBid } from "../protocol/messages";
import { shortName } from "../text/board";
import { money, readAmount } from "../text/money";
import { capital } from "../text/words";
import { AmountField, NOT_AN_AMOUNT } from "../ui/AmountField";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { Chip, Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import { Scroller } from "../ui/Scroller";
import { bidOf, lotName } from "./bidding";
import { useTable } from "./desk";

const STEPS = [10, 50, 100];

export function Auction({ auction }: { auction: ForBid }) {
  const { desk, info, view, playing } = useTable();
  const { lot, high, leader, bidders, passed } = auction;
  const deed = typeof lot === "number" ? lot : null;
  const gone = (seat: number) => info.rules.bidding === "turns" && passed.includes(seat);
  return (
    <div class="showcase auction">
      {deed !== null && <DeedCard index={deed} />}
      <Scroller class="panel stack" label="Auction">
        <h2>
          <button
            type="button"
            class="lot"
            data-set={deed === null ? "green" : setOf(deed)}
            disabled={deed === null}
            onClick={() => deed !== null && desk.show({ kind: "space", space: deed })}
          >
            <Icon name="gavel" label="Auction:" />
            <span class="grow">{capital(lotName(lot))}</span>
            {deed !== null && <small>price {money(SPACES[deed].price)}</small>}
          </button>
        </h2>
        {deed !== null && <RentRange index={deed} />}
        {deed !== null && <SetHolders index={deed} view={view} players={info.seats} />}
        <div class="row high-bid">
          <span class="sum" key={high}>
            {leader === null ? "No bids" : money(high)}
          </span>
          {leader !== null && <span class="muted">by</span>}
          {leader === "bank" && <b>the bank</b>}
          {typeof leader === "number" && <Name player={info.seats[leader]} />}
        </div>
        <div class="row bidders">
          <small class="muted">Still in</small>
          {bidders
            .filter((seat) => !gone(seat))
            .map((seat) => (
              <span
                key={seat}
                class={auction.seats.includes(seat) ? "asked" : ""}
                role="img"
                aria-label={info.seats[seat].name}
                title={info.seats[seat].name}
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
  const { room, desk, info, view, seat } = table;
  const { cash } = view.players[seat ?? 0];
  const { options, option, least, amount, refusal, place, typed } = bidOf(table, auction);
  const { bid_limit: limit = null, leave_auction: left } = room.you.value.orders ?? {};
  const type = (text: string) => {
    desk.bid.value = text;
  };
  // An amount that has been outbid gives way, unless it is still being typed.
  useEffect(() => {
    const typing = document.activeElement?.closest(".amount");
    if (!typing && (readAmount(desk.bid.value) ?? 0) < least) type("");
  }, [least]);

  if (limit !== null || left) {
    return (
      <div class="row bidder">
        <b class="grow">
          {limit === null
            ? "You are staying out of this one."
            : `Bidding for you up to ${money(limit)}.`}
        </b>
        <Button small onClick={() => room.order({ bid_limit: null, leave_auction: false })}>
          {limit === null ? "Rejoin" : "Stop"}
        </Button>
      </div>
    );
  }
  return (
    <div class="stack bidder">
      {typeof auction.lot !== "number" && option && (
        <Select
          label="Where to build"
          choices={options.map(({ space }) => [space ?? null, shortName(space ?? 0)])}
          value={option.space ?? null}
          onChange={(site) => {
            desk.site.value = site;
          }}
        />
      )}
      <div class="row">
        <AmountField
          label="Your bid"
          typed={desk.bid.value}
          placeholder={String(least)}
          onType={type}
          onEnter={() => option && !refusal && place()}
        />
        {info.rules.any_bid &&
          STEPS.map((step) => (
            <Button
              key={step}
              small
              label={`+${step} on my bid`}
              onClick={() => type(String((desk.bid.value ? amount : auction.high) + step))}
            >
              +{step}
            </Button>
          ))}
      </div>
      <div class="row">
        <Button
          small
          class="grow"
          refusal={typed ? (amount > cash ? `You have only ${money(cash)}.` : null) : NOT_AN_AMOUNT}
          onClick={() => room.order({ bid_limit: amount })}
        >
          Auto-bid up to {money(amount)}
        </Button>
        {info.rules.bidding === "open" && (
          <Button small onClick={() => room.order({ leave_auction: true })}>
            Stay out
          </Button>
        )}
      </div>
    </div>
  );
}
