import pytest

from megagame.core.journal import engine
from megagame.core.kit.scene import Act
from megagame.core.models import Game
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.parts.cards.piles import Pile

GEAR = ["Crowbar", "Deck", "Vest", "Rig", "Thermite", "Coin"]


def do(game, move):
    """As a rule system's own command would."""
    act = Act(Game.objects.get(pk=game.id), None)
    return engine.journalled(act, "card.move", lambda: str(move(act))).pk


def names(pile):
    return [str(each) for each in pile.cards()]


def stacked(game):
    game.ada.gets(*GEAR)
    deck = Pile(game.holder("The bank"), "deck")
    do(game, lambda act: deck.put(act, map(game.ada.copy, reversed(GEAR))))
    return deck


@pytest.fixture
def deck(game):
    return stacked(game)


def test_cards_go_on_top_or_underneath_and_are_drawn_from_the_top(game, deck):
    assert (names(deck), game.ada.cards) == (GEAR, [])
    do(game, lambda act: deck.draw(game.ben.purse, 2))
    assert game.ben.cards == ["Crowbar", "Deck"]
    do(game, lambda act: deck.put(act, [game.ben.copy("Deck")], under=True))
    assert names(deck) == ["Vest", "Rig", "Thermite", "Coin", "Deck"]
    do(game, lambda act: deck.draw(game.cy.purse, 99))
    assert (names(deck), len(game.cy.cards)) == ([], 5)


def test_a_card_is_in_one_pile_and_leaves_it_when_it_is_handed_over(game, deck):
    discards = Pile(deck.holder, "discards")
    do(game, lambda act: discards.put(act, deck.cards()[:2]))
    assert (names(discards), names(deck)) == (["Deck", "Crowbar"], GEAR[2:])
    top = Copy.objects.get(pk=discards.cards()[0].pk)
    do(game, lambda act: cards.hand_over(top, deck.holder))
    assert names(discards) == ["Crowbar"]


def test_a_shuffle_follows_the_seed_and_can_be_undone(new_game):
    def shuffled(seed):
        deck = stacked(game := new_game(seed))
        entry = do(game, lambda act: deck.shuffle(act, "turn 1"))
        order = names(deck)
        game.undo(entry)
        assert (names(deck), sorted(order)) == (GEAR, sorted(GEAR))
        return order

    assert shuffled(1) == shuffled(1) != shuffled(2)
