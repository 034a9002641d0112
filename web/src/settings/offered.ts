import type { Level, Personality, RoomSettings, Settings } from "../protocol/messages";
import type { Choices } from "../ui/fields";

/** A setting as the lobby offers it. Without choices it is a switch, or an amount. */
export interface Offered<Key> {
  key: Key;
  help: string;
  choices?: Choices<string | number>;
  /** The value at which it is a house rule, not an official one. */
  house?: string | boolean;
}

const seconds = (...lengths: number[]) =>
  lengths.map((length) => [length, length ? `${length} s` : "Off"] as const);

export const LIVE_SETTINGS: Offered<keyof RoomSettings>[] = [
  {
    key: "turn_timer",
    help: "Time for each decision. Then the clock plays it.",
    choices: seconds(0, 30, 60, 90, 120),
  },
  {
    key: "auction_timer",
    help: "Time for each bid. Off uses the turn timer.",
    choices: seconds(0, 10, 20, 30),
  },
  {
    key: "speed",
    help: "How fast dice and tokens move.",
    choices: [
      ["normal", "Normal"],
      ["fast", "Fast"],
    ],
  },
  { key: "stand_in", help: "A bot plays for anyone who times out twice in a row." },
];

export const ROOM_SETTINGS: Offered<keyof RoomSettings>[] = [
  {
    key: "seats",
    help: "For people and bots together.",
    choices: [2, 3, 4, 5, 6, 7, 8].map((seats) => [seats, String(seats)]),
  },
  ...LIVE_SETTINGS,
  { key: "public", help: "List the room on the home page, for anyone to join." },
  { key: "spectators", help: "Up to eight people may watch." },
];

export const PRESET: Offered<keyof Settings> = {
  key: "preset",
  help: "Standard suits online play. Rulebook follows the printed rules, for up to six. Either resets the rules below.",
  choices: [
    ["standard", "Standard"],
    ["rulebook", "Rulebook"],
  ],
};

export const RULES: Record<string, Offered<keyof Settings>[]> = {
  Money: [
    { key: "starting_cash", help: "From 100 to 10,000 each." },
    { key: "go_salary", help: "Paid for passing GO, from 0 to 10,000." },
    { key: "pay_on_go", help: "Stopping exactly on GO pays too." },
    {
      key: "double_go",
      help: "Stopping exactly on GO pays twice.",
      house: true,
    },
    {
      key: "income_tax",
      help: "A flat 200, or a tenth of your assets.",
      choices: [
        ["flat", "Flat"],
        ["percent", "10%"],
      ],
    },
    {
      key: "free_parking",
      help: "A rest, or a pot of taxes and fines.",
      choices: [
        ["nothing", "Rest"],
        ["pot", "Pot"],
      ],
      house: "pot",
    },
  ],
  Auctions: [
    {
      key: "auctions",
      help: "A declined deed goes to the highest bidder.",
      house: false,
    },
    {
      key: "purchase",
      help: "Offer a deed at its price first, or auction them all.",
      choices: [
        ["normal", "Offer"],
        ["auction_all", "Auction all"],
      ],
    },
    {
      key: "bidding",
      help: "One at a time, or everyone at once.",
      choices: [
        ["turns", "In turns"],
        ["open", "Open"],
      ],
    },
    {
      key: "starting_bid",
      help: "The least that opens an auction.",
      choices: [
        ["lowest", "Lowest"],
        ["price", "Price"],
      ],
    },
    { key: "any_bid", help: "Bid any amount, not only the next step." },
    {
      key: "bank_bids",
      help: "The bank opens, and keeps the deed if nobody beats it.",
    },
  ],
  "Rent and building": [
    {
      key: "rent",
      help: "Paid by itself, or only if the owner asks in time.",
      choices: [
        ["automatic", "Automatic"],
        ["ask", "Ask"],
      ],
    },
    {
      key: "anytime",
      help: "Build, mortgage and trade on other players' turns.",
    },
    {
      key: "mortgage_breaks_set",
      help: "One mortgage ends a whole set's double rent.",
    },
    {
      key: "last_building_auction",
      help: "Rivals may bid for the bank's last house or hotel.",
    },
  ],
};

export const LEVELS: Record<Level, string> = {
  easy: "Timid, and blind to what a set is worth",
  normal: "Knows sets, builds and deals",
  hard: "Also pays to keep you from a set",
  expert: "Bids tightly, and never sells you a monopoly",
  smartest: "Judges positions with a trained model",
};

export const PERSONALITIES: Record<Personality, string> = {
  balanced: "no quirks",
  aggressive: "keeps little cash and builds early",
  conservative: "keeps plenty and seldom mortgages",
  trader: "loves a deal",
  investor: "buys steady income",
  opportunist: "waits for bargains",
  auction_shark: "fights every auction",
  tycoon: "wants dear sets and hotels",
  banker: "hoards cash and sells spare deeds",
  shark: "presses whoever is short of cash",
  blocker: "holds what you need",
  gambler: "mortgages to build and bids wildly",
  survivor: "saves for the worst and hides in jail",
};
