import { incomeTax, salary } from "../board/payments";
import { JAIL_FINE, RAILROAD_RENTS, UTILITY_FACTORS } from "../protocol/facts";
import type { Settings } from "../protocol/messages";
import { money } from "../text/money";
import type { IconName } from "../ui/icons";

export interface Chapter {
  title: string;
  icon: IconName;
  points: (string | false)[];
}

/** The rules in plain words, as these settings make them. */
export function chaptersOf(rules: Settings): Chapter[] {
  const open = rules.bidding === "open";
  const step = money(open ? 1 : 5);
  const opening = rules.starting_bid === "price" ? "the printed price" : money(open ? 10 : 5);
  const dealt = `At a real table, ${money(1500)} is dealt as two 500s, four 100s, a 50, a 20, two 10s, a 5 and five 1s.`;
  return [
    {
      title: "The aim",
      icon: "trophy",
      points: [
        "Buy deeds, collect whole sets, build on them and charge rent. The last player who is not bankrupt wins.",
        `Everyone starts on GO with ${money(rules.starting_cash)}, and the highest throw begins. ${dealt}`,
        "The server is the Banker. It throws the dice, moves the money and never runs out.",
      ],
    },
    {
      title: "Your turn",
      icon: "dice",
      points: [
        "Roll, move clockwise, and settle the space that you reach. Doubles earn another roll, but a third in one turn sends you to jail.",
        salary(rules),
        `Chance and Community Chest draw a card. Income Tax costs ${incomeTax(rules)}, and Luxury Tax ${money(100)}.`,
        rules.free_parking === "pot"
          ? "Taxes and jail fines go into a pot, for whoever next stops on Free Parking."
          : "Nothing happens on Free Parking.",
        rules.anytime
          ? "You may build, mortgage and trade between any two rolls, whoever's turn it is. Hold keeps the next roll waiting for 15 seconds, once a round."
          : "You may build, mortgage and trade on your own turn, before or after you roll.",
      ],
    },
    {
      title: "Buying and bidding",
      icon: "gavel",
      points: [
        rules.purchase === "auction_all"
          ? "When anyone stops on an unsold deed, it is auctioned."
          : `Stop on an unsold deed and you may buy it at its price. If you decline, ${rules.auctions ? "it is auctioned, and you may bid too" : "it stays with the bank"}.`,
        `Bidding opens at ${opening} and rises by ${rules.any_bid ? "at least" : "exactly"} ${step}. You can bid only cash that you have, but may mortgage or sell to raise it.`,
        open
          ? "Everyone bids at once. The auction ends when all but the leader have passed since the last bid."
          : "Players bid in turn, and whoever passes is out of that auction.",
        rules.bank_bids && "The bank makes the opening bid, and keeps the deed if nobody beats it.",
      ],
    },
    {
      title: "Rent",
      icon: "coins",
      points: [
        rules.rent === "ask"
          ? "You owe rent on another player's deed only if they ask for it before the next player rolls. Owners can have the server always ask for them."
          : "Stop on another player's deed and you pay its rent at once.",
        `A whole colour set doubles the rent of its bare streets${rules.mortgage_breaks_set ? ", unless one of them is mortgaged" : ""}.`,
        `Railroads charge ${RAILROAD_RENTS.map(money).join(", ")} as their owner has one to four. A utility charges ${UTILITY_FACTORS[0]} times the roll, or ${UTILITY_FACTORS[1]} times with both.`,
      ],
    },
    {
      title: "Building",
      icon: "house",
      points: [
        "With a whole colour set and no mortgage on it, you may build. Build and sell evenly across the set. After four houses comes a hotel.",
        `The bank has only 32 houses and 12 hotels.${rules.last_building_auction ? " If a rival could use the last one too, it is auctioned." : ""}`,
        "A building sells back for half its price.",
      ],
    },
    {
      title: "Mortgages",
      icon: "bank",
      points: [
        "Mortgage a deed for half its price, once its set has no buildings. It then charges no rent.",
        "Lifting the mortgage costs that sum plus 10%.",
      ],
    },
    {
      title: "Trading",
      icon: "trade",
      points: [
        "Offer any mix of deeds, jail cards and cash to one player, who accepts, rejects or counters. A set with buildings cannot be traded.",
        "Whoever receives a mortgaged deed pays 10% to keep it mortgaged, or lifts the mortgage there and then.",
        "Loans and rent-free deals are not allowed: a deed or a card must change hands.",
      ],
    },
    {
      title: "Jail",
      icon: "lock",
      points: [
        "Three doubles, a card or the Go To Jail corner put you in jail, with no salary. You still collect rent, bid, build and trade.",
        `To leave, pay ${money(JAIL_FINE)}, use a jail card, or throw doubles. After a third miss you must pay and move.`,
      ],
    },
    {
      title: "Debt",
      icon: "flag",
      points: [
        "If you cannot pay, you must sell, mortgage or trade until you can. If even that is too little, you are bankrupt.",
        "A bankrupt's property goes to the player they owed. If they owed the bank, their deeds are auctioned.",
      ],
    },
  ];
}
