import { salary } from "../board/SpaceDetails";
import { INCOME_TAX, JAIL_FINE, RAILROAD_RENTS, SPACES, UTILITY_FACTORS } from "../protocol/facts";
import type { Rules } from "../settings/rules";
import { board } from "../text/board";
import { money } from "../text/money";
import { t } from "../text/t";
import type { IconName } from "../ui/icons";

export interface Chapter {
  title: string;
  icon: IconName;
  points: (string | false)[];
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
      points: [t("guide.mortgage"), t("guide.lift")],
    },
    {
      title: t("guide.trade_title"),
      icon: "trade",
      points: [
        t("guide.trade"),
        t("guide.trade_mortgaged"),
        t("guide.no_loans"),
        t("guide.trade_bots"),
      ],
    },
    {
      title: t("space.jail"),
      icon: "lock",
      points: [
        t(rules.jail_rent ? "guide.jail" : "guide.jail_no_rent"),
        t("guide.leave_jail", { amount: money(JAIL_FINE) }),
      ],
    },
    {
      title: t("debt.title"),
      icon: "flag",
      points: [t("guide.debt"), t("guide.bankrupt")],
    },
  ];
}
