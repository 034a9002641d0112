import { salary } from "../board/SpaceDetails";
import {
  COUNTERS_AN_OFFER,
  INCOME_TAX,
  JAIL_FINE,
  OFFERS_A_DEBT,
  OFFERS_A_ROUND,
  RAILROAD_RENTS,
  ROOM_DEFAULTS,
  SPACES,
  UTILITY_FACTORS,
} from "../protocol/facts";
import { isHouseRule, LEVELS, PRESET, RULES, roomSettings, SEATS } from "../settings/offered";
import type { Rules } from "../settings/rules";
import { board } from "../text/board";
import { money } from "../text/money";
import { listed, type PlainKey, t } from "../text/t";
import type { IconName } from "../ui/icons";

export interface Chapter {
  title: string;
  icon: IconName;
  /** The whole of it in one line. */
  rule: string;
  points: (string | false)[];
  /** Names, each with its meaning. */
  terms?: [string, string][];
}

const LUXURY_TAX = 38;

/** The rules in plain words, as these settings make them. */
export function chaptersOf(rules: Rules): Chapter[] {
  const open = rules.bidding === "open";
  const step = money(open ? 1 : 5);
  const taxes = {
    income: money(SPACES[INCOME_TAX].amount),
    luxury: money(SPACES[LUXURY_TAX].amount),
  };
  return [
    {
      title: t("guide.aim_title"),
      icon: "trophy",
      rule: t("guide.rule.aim"),
      points: [
        t("guide.aim"),
        t("guide.start", { amount: money(rules.starting_cash), usual: money(1500) }),
        rules.dealt_deeds > 0 && t("guide.deal", { count: rules.dealt_deeds }),
        t("guide.banker"),
      ],
    },
    {
      title: t("dock.your_turn"),
      icon: "dice",
      rule: t("guide.rule.turn"),
      points: [
        t("guide.roll"),
        rules.snake_eyes > 0 && t("guide.snake_eyes", { amount: money(rules.snake_eyes) }),
        salary(rules),
        rules.income_tax === "percent"
          ? t("guide.cards_percent_tax", taxes)
          : t("guide.cards_tax", taxes),
        (board.value === "fr" || board.value === "es") && t("guide.decks_differ"),
        t(rules.free_parking === "pot" ? "guide.pot" : "guide.no_pot"),
        t(rules.anytime ? "guide.anytime" : "guide.own_turn"),
      ],
    },
    {
      title: t("guide.buying_title"),
      icon: "gavel",
      rule:
        rules.purchase === "auction_all"
          ? t("guide.rule.auction_all")
          : t(rules.auctions ? "guide.rule.buy" : "guide.rule.buy_only"),
      points: [
        rules.purchase === "auction_all"
          ? t("guide.auction_all")
          : t(rules.auctions ? "guide.buy" : "guide.buy_only"),
        !rules.buy_on_first_lap && t("guide.first_lap"),
        [
          rules.starting_bid === "price"
            ? t("guide.opens_at_price")
            : t("guide.opens_at", { amount: money(open ? 10 : 5) }),
          t(rules.any_bid ? "guide.step_least" : "guide.step_exact", { step }),
          t("guide.bid_cash"),
        ].join(" "),
        t(open ? "guide.bid_open" : "guide.bid_turns"),
        rules.bank_bids && t("guide.bank_bids"),
      ],
    },
    {
      title: t("deed.rent"),
      icon: "coins",
      rule: t("guide.rule.rent"),
      points: [
        t(rules.rent === "ask" ? "guide.rent_ask" : "guide.rent"),
        t(rules.mortgage_breaks_set ? "guide.set_unless_mortgaged" : "guide.set"),
        t("guide.other_rents", {
          rents: RAILROAD_RENTS.map(money).join(", "),
          one: UTILITY_FACTORS[0],
          both: UTILITY_FACTORS[1],
        }),
        rules.inflation_from > 0 && t("guide.inflation", { turn: rules.inflation_from }),
      ],
    },
    {
      title: t("guide.building_title"),
      icon: "house",
      rule: t("guide.rule.build"),
      points: [
        t(rules.even_building ? "guide.build" : "guide.build_unevenly"),
        t("guide.stock"),
        rules.last_building_auction && t("guide.last_building"),
        t("guide.sell"),
      ],
    },
    {
      title: t("guide.mortgage_title"),
      icon: "bank",
      rule: t("guide.rule.mortgage"),
      points: [t("guide.mortgage"), t("guide.lift")],
    },
    {
      title: t("guide.trade_title"),
      icon: "trade",
      rule: t("guide.rule.trade"),
      points: [t("guide.trade"), t("guide.trade_mortgaged"), t("guide.no_loans")],
    },
    {
      title: t("space.jail"),
      icon: "lock",
      rule: t("guide.rule.jail"),
      points: [
        t(rules.jail_rent ? "guide.jail" : "guide.jail_no_rent"),
        t("guide.leave_jail", { amount: money(JAIL_FINE) }),
      ],
    },
    {
      title: t("debt.title"),
      icon: "flag",
      rule: t("guide.rule.debt"),
      points: [t("guide.debt"), t("guide.bankrupt")],
    },
    houseRules(rules),
    ...roomChapters(),
  ];
}

/** For the settings whose own name does not say what the house rule is. */
const AS_RULE: Partial<Record<keyof Rules, PlainKey>> = {
  auctions: "guide.no_auctions",
  jail_rent: "guide.no_jail_rent",
  buy_on_first_lap: "guide.no_first_lap",
  even_building: "guide.no_even_building",
  inflation_from: "guide.rising_rents",
};

function houseRules(rules: Rules): Chapter {
  const used = Object.values(RULES)
    .flat()
    .filter((setting) => isHouseRule(setting, rules[setting.key]))
    .map(({ key }) => t(AS_RULE[key] ?? `setting.${key}`));
  return {
    title: t("guide.house_title"),
    icon: "star",
    rule: used.length ? t("guide.house_used", { rules: listed(used) }) : t("guide.rule.house"),
    points: [t("guide.house"), t("guide.house_more"), !used.length && t("guide.house_none")],
  };
}

function roomChapters(): Chapter[] {
  const settings = [PRESET, ...Object.values(RULES).flat(), SEATS, ...roomSettings({})];
  return [
    {
      title: t("guide.settings_title"),
      icon: "settings",
      rule: t("guide.rule.settings"),
      points: [],
      terms: settings.map(({ key }) => [t(`setting.${key}`), t(`help.${key}`)]),
    },
    {
      title: t("guide.clocks_title"),
      icon: "timer",
      rule: t("guide.rule.clocks"),
      points: [t("guide.clock"), t("guide.timeout"), t("guide.more_time")],
    },
    {
      title: t("guide.offers_title"),
      icon: "hold",
      rule: t("guide.rule.offers", { count: OFFERS_A_ROUND }),
      points: [
        t("guide.offer_limits", { debt: OFFERS_A_DEBT, counters: COUNTERS_AN_OFFER }),
        t("guide.offer_time"),
        t("guide.offer_later"),
      ],
    },
    {
      title: t("days.title"),
      icon: "away",
      rule: t("guide.rule.days"),
      points: [
        t("guide.days_pace"),
        t("guide.days_orders", { count: ROOM_DEFAULTS.look_turns }),
        t("guide.days_answer", { count: ROOM_DEFAULTS.answer_days }),
        t("guide.days_offers"),
      ],
    },
    {
      title: t("guide.bots_title"),
      icon: "bot",
      rule: t("guide.rule.bots"),
      points: [t("guide.trade_bots")],
      terms: LEVELS.map((level) => [t(`level.${level}`), t(`level_help.${level}`)]),
    },
  ];
}
