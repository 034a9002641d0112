import { useLayoutEffect } from "preact/hooks";
import { MORTGAGED } from "../../protocol/facts";
import type { CommandRefused, Plan, View } from "../../protocol/messages";
import { money, signed } from "../../text/money";
import { reasonOf } from "../../text/phrase";
import { t } from "../../text/t";
import type { Prompt } from "../prompts";
import { type AtTable, isMyMove } from "../ui_state";
import { useServerQuery } from "../useServerQuery";
import { changesOf, type Levels, levelOf, NO_WISH } from "./levels";

const MANAGING = ["build", "sell", "mortgage", "unmortgage"];

export function wantedBy({ desk, view, playing }: AtTable): Levels {
  return playing === null ? {} : changesOf(desk.wish.value.levels, view, playing);
}

export function isPlanning(table: AtTable): boolean {
  return Object.keys(wantedBy(table)).length > 0;
}

/** Asks the server about the plan, keeps its answer in `desk.plan`, and cuts the plan at any `stop`. */
export function usePlan(table: AtTable): void {
  const { desk, view, playing } = table;
  const levels = wantedBy(table);
  const { first } = desk.wish.value;
  const { answer, current } = useServerQuery(
    isPlanning(table) ? { type: "ask_plan", levels, first } : null,
  );
  useLayoutEffect(() => {
    const plan = answer?.type === "done" ? answer.plan : answer && unanswered(answer);
    // One that stops short is about to be cut, and asked about again.
    desk.plan.value = plan ? { ...plan, current: current && !plan.stop } : null;
    if (!plan?.stop || !current || playing === null) return;
    const reached = Object.entries(plan.deeds).map(([deed, after]) => [deed, levelOf(after)]);
    const cut = changesOf(Object.fromEntries(reached), view, playing);
    desk.wish.value = { levels: cut, stop: plan.stop, space: plan.space };
  }, [answer, current]);
}

function unanswered({ reason: refusal, phrase = null }: CommandRefused): Plan {
  const nothing = { stop: null, space: null, cash_after: null, settled: 0 };
  return { cash: 0, deeds: {}, actions: [], refusal, phrase, ...nothing };
}

/** What the server says of the plan as it now stands. Null while that is on its way. */
export function answeredPlan({ desk }: AtTable): Plan | null {
  return desk.plan.value?.current ? desk.plan.value : null;
}

/** The position as the plan would leave it. */
export function plannedView(table: AtTable): View {
  const { desk, view } = table;
  if (!isPlanning(table)) return view;
  const deeds = { ...view.deeds, ...desk.plan.value?.deeds };
  const wanted = wantedBy(table);
  for (const deed of Object.keys(view.deeds).map(Number)) {
    const level = wanted[deed] ?? levelOf(view.deeds[deed]);
    const { rent } = deeds[deed];
    const mortgaged = level === MORTGAGED;
    deeds[deed] = { ...view.deeds[deed], level: Math.max(0, level), mortgaged, rent };
  }
  return { ...view, deeds };
}

export function whyNotNow(table: AtTable): string | null {
  const { source, info } = table;
  if (source.you.value.options?.some((option) => MANAGING.includes(option.do))) return null;
  if (isMyMove(table)) return t("manage.after_this");
  return info.rules.anytime ? t("manage.between_rolls") : t("manage.own_turn");
}

/** The dock, while Manage is open. */
export function planPrompt(table: AtTable): Prompt {
  const { source, desk } = table;
  const levels = wantedBy(table);
  const close = () => desk.open(null);
  if (!isPlanning(table)) {
    return {
      status: whyNotNow(table) ?? t("plan.begin"),
      main: { text: t("plan.confirm"), refusal: t("plan.begin"), run: close },
      others: [{ text: t("ui.close"), run: close }],
    };
  }
  const plan = answeredPlan(table);
  const cash = plan?.cash ?? 0;
  const refusal = whyNotNow(table) ?? reasonOf(plan);
  const confirm = async () => {
    if (await source.move({ type: "play_plan", step: source.step, levels, cash })) close();
  };
  const undo = () => {
    desk.wish.value = NO_WISH;
  };
  return {
    status: refusal || outcomeOf(plan),
    main: {
      id: "confirm",
      text: cash ? t("plan.confirm_for", { amount: signed(cash) }) : t("plan.confirm"),
      refusal,
      pending: !plan,
      run: confirm,
    },
    others: [{ text: t("trade.clear"), run: undo }],
  };
}

function outcomeOf(plan: Plan | null): string {
  if (!plan) return t("plan.adding_up");
  const amount = money(plan.cash_after ?? 0);
  if (plan.settled >= 0) return t("trade.cash_after", { amount });
  return t("trade.cash_after_paying", { amount, sum: money(-plan.settled) });
}
