"""One command's play: effects are worked out in memory, and written down together at the end."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, TypeVar

from megagame.core.kit import dice, ledger
from megagame.core.kit.audiences import CONTROL, PUBLIC, roles
from megagame.core.kit.models import Holder
from megagame.core.kit.notices import notify
from megagame.core.kit.scene import Act, Shared
from megagame.core.kit.sheets import fold
from megagame.core.kit.words import listed
from megagame.parts.cards.models import Copy
from megagame.parts.upkeep import staging
from megagame.systems.custom.design.orders import Action
from megagame.systems.custom.formulas import effects
from megagame.systems.custom.formulas.board import (
    Deed,
    Move,
    Snag,
    Thing,
    Working,
    chain_of,
    words_of,
)
from megagame.systems.custom.formulas.lexicon import CONTROL as TO_CONTROL
from megagame.systems.custom.formulas.lexicon import EVERYONE, PLACE, WORLD
from megagame.systems.custom.formulas.parsing import Unreadable
from megagame.systems.custom.formulas.values import OPERATIONS
from megagame.systems.custom.models import Place
from megagame.systems.custom.play import boards, telling
from megagame.systems.custom.play.decks import DISCARDED, Decks
from megagame.systems.custom.play.seeing import Sight, keys_of, owner_key

T = TypeVar("T")
# A card that plays itself may draw another that does, and so on.
MOST_DEEP, MOST_DRAWN = 5, 5000
UNWORKABLE = "So it did nothing for"


def rolled(action: Action, working: Working) -> tuple[bool, str]:
    """Whether it succeeds, and the working. Its effects can then use `roll`."""
    if (roll := action.roll) is None:
        return True, ""
    working.afresh()
    total = working.words["roll"] = roll.total.run(working)
    shown = working.shown(roll.total.source, total)
    if roll.against is None:
        return bool(total or not roll.test), shown
    working.terms = []
    needed = roll.against.run(working)
    against = working.shown(roll.against.source, needed) or roll.against.source
    return OPERATIONS[roll.test](total, needed), f"{shown or roll.total.source}; against {against}"


class Table:
    def __init__(self, act: Act, holds_deeds: bool = False) -> None:
        """With `holds_deeds`, only numbers change, and the rest is left in `held`."""
        self.act, self.design = act, boards.design_of(act)
        self.board, self.decks = boards.read(act), Decks(act)
        self.atlas = self.board.atlas
        self.holds_deeds, self.held = holds_deeds, list[tuple[str, Deed]]()
        self.news = telling.News()
        # Moves whose working nobody but Control may read, as it might show who made them.
        self.unsigned: set[int] = set()
        self._snags: dict[tuple[str, str], list[str]] = {}
        self.last_snag = ""
        self._depth, self._drawn, self._purposes = 0, 0, Counter[str]()

    @property
    def sight(self) -> Sight:
        """As things stand now."""
        return Sight(self.design, self.atlas)

    def working(
        self, reason: str, purpose: str, chain: Sequence[Thing], words: dict[str, Any]
    ) -> Working:
        self._purposes[purpose] += 1
        rolls, key = (
            count(),
            f"{self.board.turn}/{self.act.clock.phase}/{purpose}/{self._purposes[purpose]}",
        )

        def roll(many: int, sides: int) -> int:
            return sum(dice.roll(self.act.game, f"{key}/{next(rolls)}", many, sides))

        return Working(self.board, chain, words, roll, reason)

    def working_for(self, thing: Thing, reason: str, purpose: str) -> Working:
        whose = f"{purpose}/{thing.family}/{thing.named.code}"
        return self.working(reason, whose, chain_of(thing, self.atlas), words_of(thing))

    def attempt(self, working: Working, run: Callable[[Working], T]) -> T | None:
        """If it fails it changes nothing, Control is told, and this gives None."""
        mark = self.board.mark()
        try:
            found = run(working)
        except (Snag, Unreadable, RecursionError) as snag:
            self.board.back_to(mark)
            is_deep = isinstance(snag, RecursionError)
            why = self.last_snag = "Too many formulas lean on each other." if is_deep else str(snag)
            self._snags.setdefault((working.reason, why), []).append(str(working.words["self"]))
            return None
        deeds, self.board.deeds[mark[1] :] = self.board.deeds[mark[1] :], []
        for each in deeds:
            self.do(working.reason, each)
        return found

    def play(self, effect: effects.Effect, working: Working) -> bool:
        """Whether it could be worked out."""

        def run(it: Working) -> bool:
            effect(it)
            return True

        return bool(self.attempt(working, run))

    def do(self, source: str, deed: Deed) -> None:
        if self.holds_deeds:
            self.held.append((source, deed))
        elif deed.verb == effects.TELL:
            self.news.tell(self._key(deed.to), deed.what)
        elif deed.verb == effects.SHOW:
            self._show(self.atlas.things[deed.what], deed.to)
        elif deed.verb == effects.OWN:
            self.board.hand_to(self.atlas.things[deed.what], self.atlas.things.get(deed.to))
        elif deed.verb == effects.DISCARD:
            self._discard(source, self.atlas.things[deed.to], deed.what, deed.number)
        else:
            self._deal(source, self.atlas.things[deed.to], deed)

    def _key(self, to: str) -> str:
        if to == TO_CONTROL:
            return next(iter(roles(CONTROL)))
        thing = self.atlas.world if to == EVERYONE else self.atlas.things[to]
        return PUBLIC if thing.family == WORLD else owner_key(thing)

    def _show(self, place: Thing, to: str) -> None:
        thing = self.atlas.things.get(to)
        key = thing.side.key if thing and thing.side else self._key(to)
        if place.known_to is not None and key and key not in place.known_to:
            place.known_to |= {key}
            Place.objects.filter(holder=place.id).update(known_to=sorted(place.known_to))
            self.news.tell(key, f"{place} is now on your map.", "map")

    def _deal(self, source: str, thing: Thing, deed: Deed) -> None:
        for _ in range(deed.number):
            self._drawn += 1
            if self._depth > MOST_DEEP or self._drawn > MOST_DRAWN:
                self._snags[source, "Its cards keep drawing more, so the rest were left."] = [
                    str(thing)
                ]
                return
            is_named = deed.verb == effects.GIVE
            copy = (
                self.decks.spare(deed.what)
                if is_named
                else self.decks.top(deed.what, f"{thing.named.code}/{self._drawn}")
            )
            if copy is None:
                self.news.tell(self._key(thing.id), f"{source}: there is no card left to draw.")
                return
            self.receive(thing, copy)

    def receive(self, thing: Thing, copy: Copy) -> None:
        """The world turns a card face up, and plays it."""
        card, key = self.decks.type_of(copy), self._key(thing.id)
        plays = card.when_drawn or thing.family == WORLD
        if thing.family != WORLD and (card.keep or not plays):
            self.board.hands[thing.id].append(card.face)
            self.board.cards_moved()
            self.decks.move(copy, thing.id)
        else:
            self.decks.put(copy, DISCARDED)
        if not plays:
            # Its name would be on a banner, for whoever is looking over their shoulder.
            source = "" if card.face.role else f" from {card.printed['deck']}"
            self.news.tell(key, f"You have a new card{source}.", "cards")
            return
        self.news.tell(
            key, f"{card.printed['deck']}: {card.face.name}. {card.action.description}".strip()
        )
        if card.action.picks or card.action.amount or card.action.asks:
            staging.to_do(
                self.act, card.face.name, "It was turned up, but needs choices. Play it by hand."
            )
            return

        def resolve(working: Working) -> None:
            if (
                effect := card.action.success
                if rolled(card.action, working)[0]
                else card.action.failure
            ):
                effect(working)

        working = self.working_for(thing, card.face.name, f"drawn/{card.face.code}")
        working.veiled = card.action.veiled
        self._depth += 1
        self.play(resolve, working)
        self._depth -= 1

    def _discard(self, source: str, thing: Thing, what: str, most: int) -> None:
        """A seat's own cards go before its team's. One that is kept goes only if it is named."""

        def matches(copy: Copy) -> bool:
            card = self.decks.type_of(copy)
            return fold(card.face.name) == what or (card.face.deck == what and not card.keep)

        for holder in dict.fromkeys(filter(None, (thing, thing.side))):
            while most and (held := [*filter(matches, self.decks.held_by(holder.id))]):
                copy, most = (
                    self.decks.by_lot(held, f"discard/{holder.named.code}/{what}"),
                    most - 1,
                )
                self.take(copy, DISCARDED)
                self.news.tell(holder.key, f"{source}: you lose {copy}.", "cards")

    def take(self, copy: Copy, form: str) -> None:
        """From a hand."""
        self.board.hands[copy.holder_id].remove(self.decks.type_of(copy).face)
        self.board.cards_moved()
        self.decks.put(copy, form)

    def as_written(self) -> list[ledger.Move]:
        """Its owner reads a move's working only if they may see all that is in it."""
        sight, found = self.sight, []
        for place, move in enumerate(self.board.moves):
            whole = f"{move.reason}: {move.working}" if move.working else move.reason
            is_open = place not in self.unsigned and sight.sees_all(
                _readers(sight, move), move.secrets
            )
            texts = (whole, "") if is_open or not move.working else (move.reason, whole)
            texts = (telling.UNEXPLAINED, whole) if move.veiled else texts
            found.append(ledger.Move(move.thing.id, move.measure.tracker, move.delta, *texts))
        return found

    def commit(self) -> None:
        ledger.post(self.act, self.as_written())
        self.news.of_numbers(self.sight, self.board.moves, self.board.former_owners)
        for place, was in self.board.former_owners.items():
            team = Holder.objects.get(pk=place.side.id) if place.side else None
            owner = {"team": team and team.team_id, "owner": team.owner if team else ""}
            Holder.objects.filter(pk=place.id).update(**owner)
            self.news.of_owner(place, was)
        self.finish()

    def finish(self) -> None:
        self.news.send(self.act)
        for (source, why), whose in self._snags.items():
            some = listed([*whose[:4], *([f"{len(whose) - 4} more"] if whose[4:] else [])])
            staging.to_do(self.act, source, f"{why} {UNWORKABLE} {some}.")
            notify(
                self.act,
                roles(CONTROL),
                f"{source} couldn't be worked out. {why}",
                "board/panel-to_do",
            )
        self.act.shared = Shared()


def _readers(sight: Sight, move: Move) -> frozenset[str]:
    """A seat's team may be shown its numbers too, with their reasons."""
    if not move.secrets:
        return frozenset()
    thing, is_own = (
        move.thing,
        sight.audience(move.thing, move.measure.tracker.name) == {move.thing.key},
    )
    return keys_of(thing if is_own or thing.family == PLACE else thing.side or thing)
