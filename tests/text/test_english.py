"""Events and cards in words."""

import re

import pytest

from passgo.engine import events as e
from passgo.engine.actions import Goods
from passgo.engine.board import DECKS, SPACES
from passgo.engine.phrases import of_card, of_event
from passgo.text.boards import Town
from passgo.text.english import English, english

CARDS = [(deck, card) for deck in DECKS for card in sorted(set(DECKS[deck]))]


def texts_of(deck, card):
    return {english(of_card(deck, card, turn)) for turn in range(3)}


def test_each_of_the_32_cards_has_a_text_of_its_own():
    assert len({text for deck, card in CARDS for text in texts_of(deck, card)}) == 32


@pytest.mark.parametrize(("deck", "card"), CARDS)
def test_a_card_says_what_it_does(deck, card):
    verb, *rest = card.split("_")
    amounts = re.findall(r"\d+", card) if verb in ("collect", "pay", "repairs") else []
    word = {"collect": "Collect", "pay": "Pay", "repairs": "Pay", "back": "back three"}.get(verb)
    if verb == "advance":
        word = SPACES[int(rest[0])].name
    elif verb == "next":
        word = f"next {rest[0]}"
    for text in texts_of(deck, card):
        assert re.findall(r"\$(\d+)", text) == amounts
        assert (word or "jail") in text
        assert ("each player" in text) == ("each" in rest)


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (e.Threw(0, (3, 3), "move"), "Ada threw double 3s."),
        (e.Threw(0, (3, 3), "utility"), "Ada threw 3 and 3 for the rent."),
        (e.Moved(0, 10, 4), "Ada moved to Just Visiting."),
        (e.Moved(0, 4, -3), "Ada moved back to Income Tax."),
        (e.Paid(0, 1, 2000, "rent", 39), "Ada paid bo $2,000 rent for Boardwalk."),
        (e.Paid(1, "pot", 100, "tax", 38), "bo paid $100 Luxury Tax to the pot."),
        (e.Paid("bank", 0, 50, "card", None), "The bank paid Ada $50 for the card."),
        (
            e.Paid("bank", 0, 200, "set_sale", 39),
            "Ada sold every building in the dark blue set for $200.",
        ),
        (
            e.Paid(0, "bank", 16, "interest", None),
            "Ada paid the bank $16 interest on the inherited mortgages.",
        ),
        (e.AuctionOpened("hotel"), "The last hotel is up for auction."),
        (
            e.Offered(0, 1, Goods(5, (39,), ("chest",)), Goods(), counter=False),
            "Ada offered bo Boardwalk, the Community Chest jail card and $5 for nothing.",
        ),
        (e.Traded(0, 1, Goods(9), Goods(0, (39,))), "bo accepted $9 from Ada for Boardwalk."),
        (e.WentOut(1, 0, resigned=False), "bo went bankrupt, leaving everything to Ada."),
        (e.WentOut(0, None, resigned=True), "Ada resigned, leaving everything to the bank."),
    ],
)
def test_an_event_is_one_sentence(event, sentence):
    assert English(players=["Ada", "bo"]).say(of_event(event, 1)) == sentence


def test_a_name_is_never_read_as_a_placeholder():
    words = English(Town("Odd", "CHF", {39: "{0} $5 =A1"}), ["{1}", r"\1{0}"])
    told = words.say(of_event(e.Paid(0, 1, 1200, "rent", 39), 1))
    assert told == r"{1} paid \1{0} CHF 1,200 rent for {0} $5 =A1."


def test_a_card_takes_its_street_and_its_money_from_the_board():
    assert English("uk").say(of_card("chance", "advance_39", 0)).endswith("Stroll to Mayfair.")
    assert English("fr").say(of_card("chance", "pay_15", 0)).endswith("Pay €15.")
