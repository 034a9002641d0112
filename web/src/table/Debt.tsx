import { DeedName } from "../board/DeedCard";
import { setLabel, setOf } from "../board/spaces";
import type { Action, ForDebt } from "../protocol/messages";
import { spaceName } from "../text/board";
import { money } from "../text/money";
import { t, tx } from "../text/t";
import { Figures } from "../ui/Figures";
import { Scroller } from "../ui/Scroller";
import { isYou, useTable } from "./ui_state";

export function Debt({ debt }: { debt: ForDebt }) {
  const table = useTable();
  const { source, info, view, seat } = table;
  const [debtor] = debt.seats;
  const { cash, worth } = view.players[debtor];
  const mine = debtor === seat;
  const { plan } = source.you.value;
  const amount = <span class="loss">{money(debt.amount)}</span>;
  return (
    <Scroller class="panel notice debt stack fits" label={t("debt.title")}>
      <div>
        <h2>
          {isYou(table, debtor)
            ? tx("debt.you_owe", { amount })
            : tx("debt.owes", { name: <bdi>{info.seats[debtor].name}</bdi>, amount })}
        </h2>
        <p class="muted">
          <Cause debt={debt} />
        </p>
      </div>
      <Figures
        figures={[
          [t("player.cash"), money(cash)],
          [t("debt.short"), money(debt.amount - cash)],
          [t("debt.can_raise"), money(worth - cash)],
        ]}
      />
      {mine && plan && <Plan plan={plan} />}
      {mine && source.game.value?.clocks?.length ? (
        <p class="warning">{t("debt.timeout")}</p>
      ) : null}
    </Scroller>
  );
}

function Cause({ debt: { why, to, space } }: { debt: ForDebt }) {
  const { seats } = useTable().info;
  const args = {
    name: to !== "bank" && <bdi>{seats[to].name}</bdi>,
    space: space === null ? "" : spaceName(space),
  };
  if (why === "rent") return <>{tx("debt.rent", args)}</>;
  if (to !== "bank") return <>{tx("debt.card_player", args)}</>;
  if (why === "card" || why === "fine" || why === "interest") return <>{t(`debt.bank.${why}`)}</>;
  return <>{t("debt.tax", args)}</>;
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
      <h3 class="eyebrow">{t("debt.plan")}</h3>
      {mortgaged.length > 0 && (
        <p>
          <b>{t("manage.mortgage")}</b>
          {mortgaged.map((deed) => (
            <DeedName key={deed} index={deed} />
          ))}
        </p>
      )}
      {sold.size > 0 && (
        <p>
          <b>{t("debt.sell")}</b>
          {[...sold].map(([set, levels]) => (
            <span key={set} class="deed-name" data-set={set}>
              {Number.isFinite(levels)
                ? t("debt.sell_some", { count: levels, set: setLabel(set) })
                : t("debt.sell_all", { set: setLabel(set) })}
            </span>
          ))}
        </p>
      )}
    </div>
  );
}
