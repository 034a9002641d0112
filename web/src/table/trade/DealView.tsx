import type { ComponentChildren } from "preact";
import { MiniDeed } from "../../board/MiniDeed";
import { SET_NAMES, setLabel } from "../../board/spaces";
import { SETS } from "../../protocol/facts";
import type { Goods, Quote, SideQuote } from "../../protocol/messages";
import { money } from "../../text/money";
import { capital, isolated, listed, t, tx } from "../../text/t";
import { Chip, Icon } from "../../ui/Icon";
import { isYou, useTable } from "../ui_state";
import { isEmpty, mortgagedOf } from "./deal";

const MOST_SETS_NAMED = 2;

export interface DealSide {
  giver: number;
  goods: Goods;
  /** What this side was before a counter, or before a bot added to it. */
  was?: Goods;
  /** Stands in for the cash, where that is being typed. */
  field?: ComponentChildren;
}

interface Props {
  sides: DealSide[];
  quote?: Quote;
  /** The quote is for earlier terms. Its lines keep their room, and are not shown. */
  stale: boolean;
}

/** Both sides, whole. As room runs out, cards become names, and names a chip for each set. */
export function Deal({ sides, quote, stale }: Props) {
  return (
    <div class={`deal ${stale ? "stale" : ""}`}>
      {sides.map((side, at) => {
        const giver = quote?.sides.find(({ seat }) => seat === side.giver);
        const taker = quote?.sides.find(({ seat }) => seat !== side.giver);
        return (
          <div class="side fits" key={at}>
            <Giver seat={side.giver} />
            <Pile {...side} />
            {taker && <ForTaker taker={taker} />}
            {side.field}
            <p class="outcome">{giver && <CashAfter {...giver} />}</p>
          </div>
        );
      })}
    </div>
  );
}

/** It has its player's mark, since it may stand under the fees that the other pays. */
function CashAfter({ seat, cash_after: cash, settled }: SideQuote) {
  const table = useTable();
  const amount = <b class={cash < 0 ? "loss" : ""}>{money(cash)}</b>;
  const key = settled < 0 ? "trade.cash_after_paying" : "trade.cash_after_collecting";
  const line = settled
    ? tx(key, { amount, sum: money(Math.abs(settled)) })
    : tx("trade.cash_after", { amount });
  const { token, name } = table.info.seats[seat];
  return (
    <>
      <span role="img" aria-label={isolated(name)}>
        <Chip token={token} />
      </span>{" "}
      {line}
    </>
  );
}

export function Giver({ seat }: { seat: number }) {
  const table = useTable();
  const { token, name } = table.info.seats[seat];
  return (
    <h3 class="name giver">
      <Chip token={token} />
      {isYou(table, seat)
        ? t("trade.you_give")
        : tx("trade.gives", { name: <bdi class="shortened">{name}</bdi> })}
    </h3>
  );
}

function Pile({ goods, was, field }: DealSide) {
  const { deeds = [], jail_cards: cards = [], cash = 0 } = goods;
  const { deeds: oldDeeds = [], jail_cards: oldCards = [], cash: oldCash = 0 } = was ?? goods;
  return (
    <div class="pile fits">
      {SET_NAMES.map((set) => {
        const [now, then] = [deeds, oldDeeds].map((all) =>
          SETS[set].filter((d) => all.includes(d)),
        );
        return now.length + then.length > 0 && <Lot key={set} set={set} now={now} then={then} />;
      })}
      {cards.length + oldCards.length > 0 && (
        <span class="goods">
          <Icon name="key" /> {t("trade.jail_card")}{" "}
          <Change now={cards.length} then={oldCards.length} />
        </span>
      )}
      {!field && cash + oldCash > 0 && (
        <span class="goods cash-goods">
          <Icon name="coins" /> <Change now={money(cash)} then={money(oldCash)} />
        </span>
      )}
      {isEmpty(goods) && isEmpty(was ?? goods) && <span class="muted">{t("trade.nothing")}</span>}
    </div>
  );
}

function Change({ now, then }: { now: string | number; then: string | number }) {
  return (
    <>
      {now !== then && `${then}→`}
      <b>{now}</b>
    </>
  );
}

/** One set's part in a pile. */
function Lot({ set, now, then }: { set: string; now: number[]; then: number[] }) {
  const { view } = useTable();
  const changed = String(now) !== String(then);
  return (
    <>
      <span class={`set-chip ${changed ? "changed" : ""}`} data-set={set} aria-hidden="true">
        {capital(setLabel(set))} <Change now={now.length} then={then.length} />
        {mortgagedOf({ deeds: now }, view).length > 0 && <Icon name="bank" />}
      </span>
      {SETS[set].map((deed) => {
        if (!now.includes(deed) && !then.includes(deed)) return null;
        const state = !now.includes(deed) ? "gone" : then.includes(deed) ? "" : "changed";
        return (
          <span key={deed} class={`dealt ${state}`} data-deed={deed}>
            <MiniDeed index={deed} view={view} />
            {state === "changed" && <span class="tag">{t("trade.new")}</span>}
            {state === "gone" && <span class="unseen">{t("trade.taken_out")}</span>}
          </span>
        );
      })}
    </>
  );
}

/** What a pile's deeds mean for whoever gets them: sets completed, and fees on mortgages. */
function ForTaker({ taker: { seat, completes, fees } }: { taker: SideQuote }) {
  const table = useTable();
  const you = isYou(table, seat);
  const name = <bdi class="shortened">{table.info.seats[seat].name}</bdi>;
  const [count, sets, amount] = [completes.length, listed(completes.map(setLabel)), money(fees)];
  let completed = you
    ? t("trade.completes_yours", { sets })
    : tx("trade.completes", { sets, name });
  if (count > MOST_SETS_NAMED) completed = t("trade.completes_many", { count });
  return (
    <>
      {count > 0 && <p class="completes">{completed}</p>}
      {fees > 0 && (
        <p class="fees">{tx("trade.fees", { who: you ? "you" : "other", name, amount })}</p>
      )}
    </>
  );
}
