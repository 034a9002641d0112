import type { ComponentChildren } from "preact";
import { MiniDeed } from "../../board/MiniDeed";
import { SET_NAMES, setLabel } from "../../board/spaces";
import { SETS } from "../../protocol/facts";
import type { Goods, Quote } from "../../protocol/messages";
import { money } from "../../text/money";
import { capital, listed, t, tx } from "../../text/t";
import { Chip, Icon } from "../../ui/Icon";
import { useTable } from "../ui_state";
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

/** Both sides, whole. As room runs out, cards become names, and names a chip for each set. */
export function Deal({ sides, quote }: { sides: DealSide[]; quote?: Quote }) {
  return (
    <div class="deal">
      {sides.map((side, at) => {
        const mine = quote?.sides.find(({ seat }) => seat === side.giver);
        return (
          <div class="side fits" key={at}>
            <Giver seat={side.giver} />
            <Pile {...side} />
            <Completes quote={quote} giver={side.giver} />
            {mine?.fees ? (
              <p class="fees">{t("trade.fees", { amount: money(mine.fees) })}</p>
            ) : null}
            {side.field}
            <p class="outcome">
              {mine &&
                tx("trade.cash_after", {
                  amount: <b class={mine.cash_after < 0 ? "loss" : ""}>{money(mine.cash_after)}</b>,
                })}
            </p>
          </div>
        );
      })}
    </div>
  );
}

export function Giver({ seat }: { seat: number }) {
  const table = useTable();
  const { token, name } = table.info.seats[seat];
  return (
    <h3 class="name giver">
      <Chip token={token} />
      {seat === table.seat && !table.source.device.shared.value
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

/** What a side's deeds do for the other. */
function Completes({ quote, giver }: { quote?: Quote; giver: number }) {
  const table = useTable();
  const other = quote?.sides.find(({ seat }) => seat !== giver);
  if (!other?.completes.length) return null;
  const count = other.completes.length;
  if (count > MOST_SETS_NAMED)
    return <p class="completes">{t("trade.completes_many", { count })}</p>;
  const sets = listed(other.completes.map(setLabel));
  const name = <bdi class="shortened">{table.info.seats[other.seat].name}</bdi>;
  return (
    <p class="completes">
      {other.seat === table.seat
        ? t("trade.completes_yours", { sets })
        : tx("trade.completes", { sets, name })}
    </p>
  );
}
