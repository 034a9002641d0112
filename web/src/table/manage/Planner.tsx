import { useLayoutEffect } from "preact/hooks";
import { Buildings } from "../../board/Buildings";
import { earningText, rentText } from "../../board/rentText";
import { deedsOf, levelText, SET_NAMES, setLabel } from "../../board/spaces";
import { HOTEL, LIFT, MORTGAGE, MORTGAGED, SETS, SPACES } from "../../protocol/facts";
import type { View } from "../../protocol/messages";
import { shortName } from "../../text/board";
import { money, signed } from "../../text/money";
import { capital, t, tx } from "../../text/t";
import { Button } from "../../ui/Button";
import { Scroller } from "../../ui/Scroller";
import { type AtTable, isYou, useTable } from "../ui_state";
import { type Levels, levelOf, stepDeed, stepSet, tallyOf, topLevel } from "./levels";
import { answeredPlan, isPlanning, plannedView, wantedBy } from "./planning";

/** A player's deeds by set, whole sets first. Its buttons change a plan, which the dock confirms. */
export default function Planner({ seat }: { seat: number }) {
  const table = useTable();
  const { desk, view } = table;
  const mine = deedsOf(view, seat);
  const builds = (set: string) => mine.includes(SETS[set][0]) && topLevel(view, SETS[set][0]) > 0;
  const sets = SET_NAMES.filter((set) => SETS[set].some((deed) => mine.includes(deed)));
  sets.sort((a, b) => Number(builds(b)) - Number(builds(a)));
  const planned = plannedView(table);

  const sought = desk.sought.value;
  useLayoutEffect(() => {
    document.querySelector(`.manage [data-deed="${sought}"]`)?.scrollIntoView({ block: "nearest" });
    desk.sought.value = null;
  }, [sought]);

  return (
    <div class="manage fits">
      <Scroller class="sets" label={t("manage.deeds")}>
        {sets.map((set) => (
          <div class="set" key={set} data-set={set}>
            {builds(set) && <SetRow set={set} planned={planned} />}
            {SETS[set].map(
              (deed) => mine.includes(deed) && <DeedRow key={deed} deed={deed} planned={planned} />,
            )}
          </div>
        ))}
      </Scroller>
      <Summary seat={seat} />
    </div>
  );
}

function SetRow({ set, planned }: { set: string; planned: View }) {
  const { view } = useTable();
  const [first] = SETS[set];
  const levels = SETS[set].map((deed) => levelOf(planned.deeds[deed]));
  const what = t("manage.all_of", { set: setLabel(set) });
  const step = (wanted: Levels, by: 1 | -1) => stepSet(wanted, view, first, by);
  const stepper = { deeds: SETS[set], top: HOTEL, what, step };
  return (
    <div class="row set-head">
      <div class="grow">
        <h3>{capital(setLabel(set))}</h3>
        <small>{t("manage.each", { amount: money(SPACES[first].house_price) })}</small>
      </div>
      <Stepper by={-1} from={Math.max(...levels)} {...stepper} />
      <Stepper by={1} from={Math.min(...levels)} {...stepper} />
    </div>
  );
}

function DeedRow({ deed, planned }: { deed: number; planned: View }) {
  const { info, view } = useTable();
  const [now, then] = [view.deeds[deed], planned.deeds[deed]];
  const changed = levelOf(now) !== levelOf(then);
  const even = info.rules.even_building ?? true;
  const stepper = {
    deeds: [deed],
    from: levelOf(then),
    top: topLevel(view, deed),
    what: shortName(deed),
    step: (wanted: Levels, by: 1 | -1) => stepDeed(wanted, view, deed, by, even),
  };
  return (
    <div class={`row ${changed ? "changed" : ""}`} data-deed={deed}>
      <div class="grow">
        <b class="row">
          <bdi class="shortened">{shortName(deed)}</bdi>
          {then.level > 0 && (
            <span class="buildings" role="img" aria-label={levelText(then.level)}>
              <Buildings level={then.level === HOTEL ? HOTEL : 1} />
              {then.level < HOTEL && then.level}
            </span>
          )}
        </b>
        <small class="shortened">
          {now.rent !== then.rent && !now.mortgaged && !then.mortgaged
            ? `${rentText(deed, now.rent, view.rent_percent)} → ${rentText(deed, then.rent, view.rent_percent)}`
            : earningText(deed, then, view.rent_percent)}
        </small>
      </div>
      <Stepper by={-1} {...stepper} />
      <Stepper by={1} {...stepper} />
    </div>
  );
}

interface StepperProps {
  by: 1 | -1;
  from: number;
  top: number;
  what: string;
  /** One deed, or a whole set. */
  deeds: readonly number[];
  step: (wanted: Levels, by: 1 | -1) => Levels;
}

/** Minus always raises cash and plus always spends it. Both stay in place when they are disabled. */
function Stepper({ by, from, top, what, deeds, step }: StepperProps) {
  const table = useTable();
  const { source, desk, view, playing } = table;
  const wanted = wantedBy(table);
  const moved = deeds.filter((deed) => (wanted[deed] ?? levelOf(view.deeds[deed])) === from);
  // Taking back a planned step is no sale or lift, and has no price.
  const undoes = moved.every((deed) => by * (levelOf(view.deeds[deed]) - from) > 0);
  const verb = undoes ? "undo" : verbOf(by, from, top);
  let refusal = playing === null ? t("device.take_first") : null;
  if (by < 0 && from === MORTGAGED) refusal = t("manage.is_mortgaged");
  if (by > 0 && from === top) refusal = t(top ? "manage.is_full" : "manage.cannot_build");
  const priced = deeds.length === 1 && !refusal && (verb === "mortgage" || verb === "lift");
  const cash = priced && signed(by > 0 ? -LIFT[deeds[0]] : MORTGAGE[deeds[0]]);
  const press = () => {
    const first = answeredPlan(table)?.actions.length ? wanted : desk.wish.value.first;
    if (!source.moving) desk.wish.value = { levels: step(wantedBy(table), by), first };
  };
  return (
    <Button
      small
      repeats
      class={`stepper ${cash ? "priced" : ""}`}
      icon={cash ? undefined : by > 0 ? "plus" : "minus"}
      label={t("manage.action_on", {
        action: [t(`manage.${verb}`), cash].filter(Boolean).join(" "),
        space: what,
      })}
      refusal={refusal}
      onClick={press}
    >
      <small class="shortened">{t(`manage.${verb}`)}</small> {cash && <b>{cash}</b>}
    </Button>
  );
}

function verbOf(by: 1 | -1, from: number, top: number) {
  if (by < 0) return from > 0 ? "sell" : "mortgage";
  return from === MORTGAGED || !top ? "lift" : "build";
}

/** All that Confirm would do, since some of it may be scrolled out of view. */
function Summary({ seat }: { seat: number }) {
  const table = useTable();
  const { source, desk, info, view } = table;
  const tally = tallyOf(wantedBy(table), view);
  const parts = (["built", "sold", "mortgaged", "lifted"] as const)
    .filter((kind) => tally[kind])
    .map((kind) => t(`plan.${kind}`, { count: tally[kind] }));
  const { cash } = view.players[seat];
  const raised = isPlanning(table) ? answeredPlan(table)?.cash : 0;
  const short = raised === undefined ? 0 : neededBy(table, seat) - cash - raised;
  const { stop, space } = desk.wish.value;
  const auction = async () => {
    if (await source.act({ do: "build", space: space ?? 0 })) desk.open(null);
  };
  return (
    <div class="plan-summary" role="status">
      {stop && (
        <p class="warning row">
          <span class="grow">{t(`plan.stop.${stop}`)}</span>
          {stop === "auction" && !isPlanning(table) && (
            <Button small icon="gavel" onClick={auction}>
              {t("plan.auction")}
            </Button>
          )}
        </p>
      )}
      <p>
        {parts.length ? (
          <b>{parts.join(" · ")}</b>
        ) : (
          tx("manage.cash", {
            who: isYou(table, seat) ? "you" : "other",
            name: <bdi>{info.seats[seat].name}</bdi>,
            cash: <b>{money(cash)}</b>,
          })
        )}{" "}
        {neededBy(table, seat) > 0 && short > 0 && (
          <b class="loss">{t("plan.short", { amount: money(short) })}</b>
        )}
      </p>
    </div>
  );
}

function neededBy({ view: { waiting } }: AtTable, seat: number): number {
  if (!waiting?.seats.includes(seat)) return 0;
  if (waiting.for === "buy") return SPACES[waiting.space].price;
  return waiting.for === "debt" ? waiting.amount : waiting.for === "bid" ? waiting.least : 0;
}
