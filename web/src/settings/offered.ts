import { INCOME_TAX_SHARE, PRESETS } from "../protocol/facts";
import type { Level, Personality, RoomSettings, Settings } from "../protocol/messages";
import { percent } from "../text/money";
import { type PlainKey, t } from "../text/t";
import type { Choices } from "../ui/fields";

/** A setting as the lobby offers it. Without choices it is a switch, or an amount. */
export interface Offered<Key> {
  key: Key;
  choices?: () => Choices<string | number>;
  /** A number that is no sum of money. */
  count?: true;
  /** It is a house rule when it differs from Standard, with this effect on a game's length. */
  house?: "longer" | "shorter" | "other";
}

const named = (labels: Record<string, PlainKey>) => () =>
  Object.entries(labels).map(([value, key]) => [value, t(key)] as const);

const seconds =
  (...lengths: number[]) =>
  () =>
    lengths.map((count) => [count, t("choice.seconds", { count })] as const);

const SPEED = {
  key: "speed",
  choices: named({ normal: "speed.normal", fast: "speed.fast" }),
} as const;

/** What the host may change during a game at this pace. */
export function liveSettings({ pace }: Partial<RoomSettings>): Offered<keyof RoomSettings>[] {
  if (pace === "days") return [SPEED];
  return [
    { key: "turn_timer", choices: seconds(0, 30, 60, 90, 120) },
    { key: "auction_timer", choices: seconds(0, 10, 20, 30) },
    SPEED,
    { key: "stand_in" },
  ];
}

export const SEATS = {
  key: "seats",
  choices: () => [2, 3, 4, 5, 6, 7, 8].map((seats) => [seats, String(seats)] as const),
} as const;

const OVER_DAYS: Offered<keyof RoomSettings>[] = [
  { key: "look_turns", choices: () => [2, 4, 8].map((turns) => [turns, String(turns)]) },
  {
    key: "answer_days",
    choices: () => [1, 2, 3].map((count) => [count, t("choice.days", { count })]),
  },
];

/** Those of a lobby at this pace. */
export function roomSettings(settings: Partial<RoomSettings>): Offered<keyof RoomSettings>[] {
  return [
    { key: "pace", choices: named({ live: "choice.pace.live", days: "choice.pace.days" }) },
    ...(settings.pace === "days" ? OVER_DAYS : []),
    ...liveSettings(settings),
    { key: "public" },
    { key: "spectators" },
  ];
}

export const PRESET = {
  key: "preset",
  choices: named({
    standard: "preset.standard",
    rulebook: "preset.rulebook",
    quick: "preset.quick",
  }),
} as const;

export type RuleGroup = "length" | "money" | "auctions" | "rent";

export const RULES: Record<RuleGroup, Offered<keyof Settings>[]> = {
  length: [
    { key: "dealt_deeds", count: true, house: "other" },
    { key: "inflation_from", count: true, house: "shorter" },
  ],
  money: [
    { key: "starting_cash" },
    { key: "go_salary" },
    { key: "pay_on_go" },
    { key: "double_go", house: "longer" },
    {
      key: "income_tax",
      choices: () => [
        ["flat", t("choice.flat")],
        ["percent", percent(INCOME_TAX_SHARE)],
      ],
    },
    {
      key: "free_parking",
      choices: named({ nothing: "choice.rest", pot: "choice.pot" }),
      house: "longer",
    },
    { key: "snake_eyes", house: "other" },
  ],
  auctions: [
    { key: "auctions", house: "longer" },
    {
      key: "purchase",
      choices: named({ normal: "choice.offer", auction_all: "choice.auction_all" }),
    },
    { key: "buy_on_first_lap", house: "other" },
    { key: "bidding", choices: named({ turns: "choice.turns", open: "choice.open" }) },
    { key: "starting_bid", choices: named({ lowest: "choice.lowest", price: "choice.price" }) },
    { key: "any_bid" },
    { key: "bank_bids" },
  ],
  rent: [
    { key: "rent", choices: named({ automatic: "choice.automatic", ask: "choice.ask" }) },
    { key: "jail_rent", house: "other" },
    { key: "even_building", house: "other" },
    { key: "anytime" },
    { key: "mortgage_breaks_set" },
    { key: "last_building_auction" },
  ],
};

export function isHouseRule({ key, house }: Offered<string>, value: unknown): boolean {
  return house !== undefined && value !== PRESETS.standard[key as keyof Settings];
}

export const LEVELS: Level[] = ["easy", "normal", "hard", "expert", "smartest"];

// biome-ignore format: a list of names
export const PERSONALITIES: Personality[] = [
  "balanced", "aggressive", "conservative", "trader", "investor", "opportunist", "auction_shark",
  "tycoon", "banker", "shark", "blocker", "gambler", "survivor",
];
