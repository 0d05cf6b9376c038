"""Discarding, and Control's dealing. Playing a card is with the orders."""

from django.db.models import QuerySet

from megagame.core.kit.command import command, players
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Pick, Reference, Whole
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.systems.custom.commands import known
from megagame.systems.custom.commands.orders import in_hand
from megagame.systems.custom.formulas.board import Thing
from megagame.systems.custom.formulas.effects import MOST_CARDS
from megagame.systems.custom.formulas.lexicon import SEAT, TEAM, WORLD
from megagame.systems.custom.play.boards import CARD, design_of
from megagame.systems.custom.play.decks import DISCARDED, IN_DECK, Decks
from megagame.systems.custom.play.table import Table


@command("card.discard", who=players, offered=lambda act: in_hand(act).exists(), card=Pick(in_hand))
def discard(act: Act, card: Copy) -> str:
    """Throw a card away. One that is for keeping can't be."""
    if design_of(act).cards[card.card.code].keep:
        raise Refused(f"{card} stays with you.")
    Decks(act).put(card, DISCARDED)
    return f"{act.player} discarded {card}."


def _decks(act: Act) -> dict[str, str]:
    return {name: name for name in design_of(act).lexicon.decks}


@command(
    "card.deal",
    to=Choice(lambda act: known(act, SEAT, TEAM, WORLD)),
    deck=Choice(_decks, optional=True),
    card=Pick(lambda act: cards.catalogue(act, CARD), optional=True),
    number=Whole(1, MOST_CARDS, default=1),
)
def deal(act: Act, to: Thing, deck: str | None, card: Card | None, number: int) -> str:
    """Deal from a deck, or find a named card in it. One dealt to the world is played face up."""
    table, dealt = Table(act), []
    if not (card or deck):
        raise Refused("Choose a deck or a card.")
    for place in range(number):
        purpose = f"{to.named.code}/dealt {place}"
        copy = table.decks.spare(card.code) if card else table.decks.top(deck or "", purpose)
        if copy is None:
            break
        table.receive(to, copy)
        dealt.append(str(copy))
    if not dealt:
        raise Refused("There is none left in the deck or its discards.")
    table.commit()
    return f"Dealt to {to}: {', '.join(dealt)}."


def _held(act: Act) -> QuerySet[Copy]:
    return cards.everywhere(act, CARD).exclude(holder__owner="")


@command("card.take_back", card=Reference(_held))
def take_back(act: Act, card: Copy) -> str:
    """Take a card out of a hand, and shuffle it into its deck."""
    table, holder = Table(act), card.holder
    table.take(card, IN_DECK)
    table.news.tell(holder.owner, f"Control took {card} from you.", "cards")
    table.commit()
    return f"Took {card} back from {holder}."


@command("card.reshuffle", deck=Choice(_decks))
def reshuffle(act: Act, deck: str) -> str:
    """Shuffle a deck's discards back into it. This happens by itself when it runs out."""
    if not (many := Decks(act).reshuffle(deck)):
        raise Refused("It has no discards.")
    return f"Shuffled {count(many, 'card')} back into {design_of(act).lexicon.decks[deck]}."
