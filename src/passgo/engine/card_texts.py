"""What each of the 32 cards says."""

from passgo.engine.board import Deck

#: A card that its deck holds more than once has a text for each copy.
CARD_TEXTS: dict[Deck, dict[str, tuple[str, ...]]] = {
    "chance": {
        "advance_0": ("Green lights all the way. Drive on to GO.",),
        "advance_5": ("Your train is boarding. Hurry to Reading Railroad.",),
        "advance_11": ("You are expected for dinner at St. Charles Place.",),
        "advance_24": ("The parade sweeps you along to Illinois Avenue.",),
        "advance_39": ("Sea air will do you good. Stroll to Boardwalk.",),
        "next_railroad": (
            "Catch the express at the next railroad. Any rent is doubled.",
            "Only first class is left. Go to the next railroad; any rent is doubled.",
        ),
        "next_utility": (
            "The meter is spinning. Go to the next utility; any rent is ten times a new throw.",
        ),
        "back_3": ("You left your hat behind. Walk back three spaces.",),
        "go_to_jail": ("You parked on the mayor's roses. Off to jail, with no salary.",),
        "jail_card": ("The judge owes you a favour. Keep this to leave jail free, or trade it.",),
        "collect_50": ("A painting in your attic finds a buyer. Collect $50.",),
        "collect_150": ("A film crew hires your front porch. Collect $150.",),
        "pay_15": ("Your library books are long overdue. Pay $15.",),
        "pay_each_50": ("You said that dinner was on you. Pay each player $50.",),
        "repairs_25_100": ("A gale strips your roofs. Pay $25 a house and $100 a hotel.",),
    },
    "chest": {
        "advance_0": ("A neighbour gives you a lift to GO.",),
        "go_to_jail": ("You rigged the charity raffle. Off to jail, with no salary.",),
        "jail_card": ("The town vouches for you. Keep this to leave jail free, or trade it.",),
        "collect_200": ("The town buys your plan for a bandstand. Collect $200.",),
        "collect_100": (
            "You bring a runaway parrot home. Collect the $100 reward.",
            "Your street fair turns a profit. Collect $100.",
            "An old friend finally pays you back. Collect $100.",
        ),
        "collect_50": ("Your jam sells out by noon. Collect $50.",),
        "collect_25": ("You win the quiz night. Collect $25.",),
        "collect_20": ("There is money in last winter's coat. Collect $20.",),
        "collect_10": ("Your pumpkin takes third prize. Collect $10.",),
        "pay_100": ("Your home run finds the town hall's window. Pay $100.",),
        "pay_50": (
            "The dog ate a sock, and the vet found it. Pay $50.",
            "You sponsored a runner by the mile. Pay $50.",
        ),
        "collect_each_10": ("You pass the hat after your recital. Collect $10 from each player.",),
        "repairs_40_115": ("The town is laying new drains. Pay $40 a house and $115 a hotel.",),
    },
}


def card_text(deck: Deck, card: str, turn: int) -> str:
    """Copies of a card are alike to the rules, so the turn's number picks among their texts."""
    texts = CARD_TEXTS[deck][card]
    return texts[turn % len(texts)]
