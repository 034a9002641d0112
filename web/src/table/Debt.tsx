import { DeedName } from "../board/DeedCard";
import { setLabel, setOf } from "../board/spaces";
import type { Action, ForDebt } from "../protocol/messages";
import { spaceName } from "../text/board";
import { money } from "../text/money";
import { Figures } from "../ui/Figures";
import { Scroller } from "../ui/Scroller";
import { useTable } from "./desk";

const REASONS: Partial<Record<ForDebt["why"], string>> = {
  card: "for a card",
  fine: "to leave jail",
  interest: "in mortgage interest",
};

export function Debt({ debt }: { debt: ForDebt }) {
  const { room, info, view, seat } = useTable();
  const [debtor] = debt.seats;
  const { cash, worth } = view.players[debtor];
  const mine = debtor === seat;
  const { plan } = room.you.value;
  const place = debt.space === null ? "" : spaceName(debt.space);
  return (
    <Scroller class="panel notice debt stack" label="Debt">
      <div>
        <h2>
          {mine ? "You owe" : <bdi>{info.seats[debtor].name} owes</bdi>}{" "}
          <span class="loss">{money(debt.amount)}</span>
        </h2>
        <p class="muted">
          to {debt.to === "bank" ? "the bank" : <bdi>{info.seats[debt.to].name}</bdi>}{" "}
          {REASONS[debt.why] ?? (debt.why === "rent" ? `in rent for ${place}` : `in ${place}`)}
        </p>
      </div>
      <Figures
        figures={{
          Cash: money(cash),
          "Short by": money(debt.amount - cash),
          "Can raise": money(worth - cash),
        }}
      />
      {mine && plan && <Plan plan={plan} />}
      {mine && room.game.value?.clocks.length ? (
        <p class="warning">If time runs out, everything is sold and mortgaged.</p>
      ) : null}
    </Scroller>
  );
}

function Plan({ plan }: { plan: Action[] }) {
  const steps = plan.flatMap((step) =>
    "space" in step && step.space ? [[step.do, step.space] as const] : [],
  );
  const mortgaged = steps.filter(([verb]) => verb === "mortgage").map(([, space]) => space);
  const sold = new Map<string, number>();
  for (const [verb, space] of steps) {
    const set = setOf(space);
    if (verb === "sell") sold.set(set, (sold.get(set) ?? 0) + 1);
    if (verb === "sell_set") sold.set(set, Number.POSITIVE_INFINITY);
  }
  return (
    <div class="plan">
      <h3 class="eyebrow">The least damaging way</h3>
      {mortgaged.length > 0 && (
        <p>
          <b>Mortgage</b>
          {mortgaged.map((deed) => (
            <DeedName key={deed} index={deed} />
          ))}
        </p>
      )}
      {sold.size > 0 && (
        <p>
          <b>Sell buildings</b>
          {[...sold].map(([set, levels]) => (
            <span key={set} class="deed-name" data-set={set}>
              {Number.isFinite(levels) ? levels : "all"} on {setLabel(set)}
            </span>
          ))}
        </p>
      )}
    </div>
  );
}
