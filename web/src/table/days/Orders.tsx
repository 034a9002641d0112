import { useState } from "preact/hooks";
import { levelText, SET_NAMES, setLabel } from "../../board/spaces";
import { useRoom } from "../../game/socket";
import { SETS, SPACES } from "../../protocol/facts";
import type { DayOrders } from "../../protocol/messages";
import { spaceName } from "../../text/board";
import { money, percent } from "../../text/money";
import { capital, t } from "../../text/t";
import { Button } from "../../ui/Button";
import { type Choices, Select, Setting, Toggle } from "../../ui/fields";
import { Sheet } from "../../ui/Sheet";
import { useTable } from "../ui_state";

type Limit = number | "ask";
type Change = (part: Partial<DayOrders>) => unknown;

const CASH = [0, 50, 100, 150, 200, 300, 400, 500, 750, 1000, 1500];
const PERCENTS = [0, 50, 75, 100, 125, 150, 200, 300];
const LEVELS = [0, 1, 2, 3, 4, 5];
const COLOURS = SET_NAMES.filter((set) => SPACES[SETS[set][0]].house_price);

/** A program may have given a figure that the list lacks. */
function including(usual: number[], given: unknown): number[] {
  if (typeof given !== "number" || usual.includes(given)) return usual;
  return [...usual, given].sort((a, b) => a - b);
}

function limits(amounts: number[], given: unknown, text: (n: number) => string): Choices<Limit> {
  const named = (n: number) => [n, n ? text(n) : t("days.pay_nothing")] as const;
  return [...including(amounts, given).map(named), ["ask", t("days.ask_me")]];
}

const shares = (given: unknown) =>
  limits(PERCENTS, given, (n) =>
    n === 100 ? t("days.printed_price") : t("days.of_price", { share: percent(n / 100) }),
  );

const levels = (): Choices<number> =>
  LEVELS.map((level) => [level, level ? capital(levelText(level)) : t("days.build_nothing")]);

function Row<T>(props: { label: string; value: T; choices: Choices<T>; onChange(to: T): unknown }) {
  return (
    <Setting name={props.label}>
      <Select {...props} />
    </Setting>
  );
}

export function Orders({ saved }: { saved: DayOrders }) {
  const { room, info } = useRoom();
  const [page, setPage] = useState<"pay" | "build" | null>(null);
  const key = `day_orders.${room.you.value.member}`;
  const orders = room.pending.value(key, saved);
  const change: Change = (part) => {
    const changed = { ...orders, ...part };
    return room.change(key, changed, { type: "set_day_orders", orders: changed });
  };
  const exceptions = {
    pay: Object.keys({ ...orders.pay_for_sets, ...orders.pay_for_deeds }).length,
    build: Object.keys(orders.build_on_sets ?? {}).length + (orders.build_first ? 1 : 0),
  };
  const more = (to: "pay" | "build") => (
    <Button small class="grow" onClick={() => setPage(to)}>
      {t(`days.by_set.${to}`)} {exceptions[to] > 0 && <span class="badge">{exceptions[to]}</span>}
    </Button>
  );
  return (
    <div class="day-orders">
      <p class="muted">{t("days.orders_help", { count: info.settings.look_turns })}</p>
      <Row
        label={t("days.keep_cash")}
        value={orders.keep_cash}
        choices={including(CASH, orders.keep_cash).map((cash) => [cash, money(cash)])}
        onChange={(keep_cash) => change({ keep_cash })}
      />
      <Row
        label={t("days.pay")}
        value={orders.pay}
        choices={shares(orders.pay)}
        onChange={(pay) => change({ pay })}
      />
      <Row
        label={t("days.build")}
        value={orders.build}
        choices={levels()}
        onChange={(build) => change({ build })}
      />
      <Row
        label={t("days.jail")}
        value={orders.jail}
        choices={(["leave", "stay_late", "stay"] as const).map((it) => [it, t(`days.jail.${it}`)])}
        onChange={(jail) => change({ jail })}
      />
      <Toggle
        label={t("days.mortgage_spares")}
        value={orders.mortgage_spares ?? true}
        onChange={(mortgage_spares) => change({ mortgage_spares })}
      />
      <div class="row">
        {more("pay")}
        {more("build")}
      </div>
      {page && (
        <Sheet title={t(`days.by_set.${page}`)} onClose={() => setPage(null)}>
          <div class="day-orders">
            {page === "pay" ? (
              <Prices orders={orders} change={change} />
            ) : (
              <Buildings orders={orders} change={change} />
            )}
          </div>
        </Sheet>
      )}
    </div>
  );
}

/** A choice that may also be left to the more general order. */
function Exception<T>(props: {
  label: string;
  of: Record<string, T> | undefined;
  name: string | number;
  choices: Choices<T>;
  onChange(all: Record<string, T>): unknown;
}) {
  const { [props.name]: value, ...others } = props.of ?? {};
  return (
    <Row<T | undefined>
      label={props.label}
      value={value}
      choices={[[undefined, t("days.as_usual")], ...props.choices]}
      onChange={(to) => props.onChange(to === undefined ? others : { ...others, [props.name]: to })}
    />
  );
}

/** Only what the bank still has can be bought. */
function Prices({ orders, change }: { orders: DayOrders; change: Change }) {
  const { view } = useTable();
  const { pay_for_sets: sets, pay_for_deeds: deeds } = orders;
  const shown = (deed: number) => !view.deeds[deed] || deeds?.[deed] !== undefined;
  const open = SET_NAMES.filter((set) => SETS[set].some(shown) || sets?.[set] !== undefined);
  if (!open.length) return <p class="muted">{t("days.all_sold")}</p>;
  return (
    <>
      {open.map((set) => (
        <section key={set} data-set={set}>
          <Exception
            label={capital(setLabel(set))}
            of={sets}
            name={set}
            choices={shares(sets?.[set])}
            onChange={(pay_for_sets) => change({ pay_for_sets })}
          />
          {SETS[set].filter(shown).map((deed) => (
            <Exception
              key={deed}
              label={spaceName(deed)}
              of={deeds}
              name={deed}
              choices={limits(amountsFor(deed), deeds?.[deed], money)}
              onChange={(pay_for_deeds) => change({ pay_for_deeds })}
            />
          ))}
        </section>
      ))}
    </>
  );
}

function amountsFor(deed: number): number[] {
  return PERCENTS.map((share) => Math.round((SPACES[deed].price * share) / 100));
}

function Buildings({ orders, change }: { orders: DayOrders; change: Change }) {
  const named = (set: string) => capital(setLabel(set));
  return (
    <>
      <p class="muted">{t("days.build_help")}</p>
      <Row
        label={t("days.build_first")}
        value={orders.build_first ?? null}
        choices={[[null, t("days.best_set")], ...COLOURS.map((set) => [set, named(set)] as const)]}
        onChange={(build_first) => change({ build_first })}
      />
      {COLOURS.map((set) => (
        <section key={set} data-set={set}>
          <Exception
            label={named(set)}
            of={orders.build_on_sets}
            name={set}
            choices={levels()}
            onChange={(build_on_sets) => change({ build_on_sets })}
          />
        </section>
      ))}
    </>
  );
}
