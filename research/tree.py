"""What a corporation could research, at what price, and researching it."""

from collections import Counter
from dataclasses import dataclass
from operator import attrgetter

from facilities import services as facilities
from facilities.models import Facility
from facilities.standing import Source
from megagame.core.kit import ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import listed
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.parts.upkeep import staging
from megagame.running_hot_base.cards import wording
from megagame.running_hot_base.technologies import TECHNOLOGY, is_native, piece, working
from megagame.running_hot_base.trackers import whose
from research import decks, rules, settings, technologies
from research.effects import Unlockables
from research.models import Storage
from research.technologies import Form

MOST_SPARE = 20


@dataclass(frozen=True)
class Quote:
    cost: dict[str, int]
    discount: int
    # The copy or ruin that gives the discount, and is used up by it.
    using: Copy | None
    # What stands in the way, but for room.
    missing: list[str]


class Tree:
    def __init__(self, scene: Scene, owner: Holder) -> None:
        self.scene, self.owner = scene, owner
        self.held = cards.held(owner.pk, TECHNOLOGY)
        self.owned = {copy.card_id for copy in self.held if not copy.form}
        self.working = working(owner, self.held)
        stored = Storage.objects.filter(copy__holder=owner).values_list("copy", "facility")
        self.kept_in: dict[str, str] = dict(stored)
        self.points = decks.points_of(scene, owner)
        self.cards = self._known()
        self.places = list(facilities.owned(owner).filter(opens_turn__lte=scene.clock.turn))
        self.room = facilities.storage_of(owner, self.places)

    def leads(self, card: Card) -> list[Copy]:
        """Copies count once they are stored; a ruin's traces need no room."""
        mine = (copy for copy in self.held if copy.card_id == card.pk and copy.form)
        return [
            c
            for c in mine
            if c.pk in self.kept_in or (c.form == Form.RUIN and c.detail["discount"])
        ]

    def _known(self) -> list[Card]:
        known = self.owned | {copy.card_id for copy in self.held if self.leads(copy.card)}
        every = sorted(
            Card.objects.filter(game=self.scene.game, kind=TECHNOLOGY), key=attrgetter("code")
        )
        return [each for each in every if is_native(each, self.owner) or each.pk in known]

    def quote(self, card: Card) -> Quote:
        again = self.scene.setting(settings.AGAIN) if card.pk in self.owned else 0
        offers = [(technologies.discount(self.scene, copy), copy) for copy in self.leads(card)]
        # On a tie, nothing is used up.
        discount, using = max([(again, None), *offers], key=lambda offer: offer[0])
        cost = {suit: rules.discounted(n, discount) for suit, n in decks.cost_of(card).items()}
        lacking = [
            name for name in card.facts["prerequisites"] if name.casefold() not in self.working
        ]
        missing = [
            f"It needs {listed(lacking)}." if lacking else "",
            self._why_incomplete(card),
            "" if self.scene.waives_cost else decks.why_not_afford(cost, self.points),
        ]
        return Quote(cost, discount, using, [each for each in missing if each])

    def _why_incomplete(self, card: Card) -> str:
        whole, _, of = piece(card.name)
        if of == 1 or is_native(card, self.owner):
            return ""
        stored = (piece(copy.card.name) for copy in self.held if copy.pk in self.kept_in)
        have = len({each.part for each in stored if each.whole == whole})
        return f"You have {have} of its {of} pieces." if have < of else ""

    def homes(self, card: Card, using: Copy | None) -> dict[Facility, str]:
        """Each facility, with why the card can't go there. A copy that is used up makes room."""
        stored = Counter(at for pk, at in self.kept_in.items() if using is None or pk != using.pk)
        return {
            f: technologies.why_not_store(card, f, stored[f.pk], self.room) for f in self.places
        }


def _pay(act: Act, tree: Tree, card: Card) -> str:
    quote = tree.quote(card)
    if quote.missing:
        raise Refused(" ".join(quote.missing))
    decks.spend(act, tree.owner, quote.cost, f"Researched {card}")
    if quote.using:
        Storage.objects.filter(copy=quote.using).delete()
        cards.hand_over(quote.using, ledger.bank(act), quote.using.form)
    return decks.in_words(quote.cost)


def _build_on(copy: Copy) -> None:
    """Counting each use makes the journal refuse to undo a technology from under one."""
    copy.change(detail=copy.detail | {"built_on": copy.detail.get("built_on", 0) + 1})


def research(act: Act, owner: Holder, card: Card, facility: Facility) -> str:
    tree = Tree(act, owner)
    if card.pk in tree.owned:
        raise Refused(f"You have already researched {card}.")
    paid = _pay(act, tree, card)
    technologies.house(act, card, facility)
    for copy in tree.held:
        if not copy.form and piece(copy.card.name).whole in card.facts["prerequisites"]:
            _build_on(copy)

    whole = piece(card.name).whole.casefold()
    if whole in working(owner) - tree.working:
        effect = Unlockables(act).read(wording(card))
        for unlocked in effect.cards:
            cards.mint(act, unlocked, owner)
        unread = effect.manual if Source.of_technology(card).rules is None else []
        if manual := unread + effect.problems:
            staging.to_do(act, f"{owner} researched {card}", "; ".join(manual))
        for gain in technologies.changes_made(card):
            tracker = act.system.tracker(gain.tracker)
            staging.stage(act, whose(act, owner, tracker), tracker, gain.amount.base, card.name)
    return paid


def research_again(act: Act, owner: Holder, card: Card) -> str:
    tree, unlocked = Tree(act, owner), Unlockables(act).read(wording(card)).cards
    if card.pk not in tree.owned or piece(card.name).whole.casefold() not in tree.working:
        raise Refused(f"You don't have {card} working.")
    if not unlocked:
        raise Refused(f"{card} unlocks no card, so researching it again would give nothing.")
    for each in unlocked:
        if each.copies.filter(holder=owner, installation=None).count() >= MOST_SPARE:
            raise Refused(f"You have {MOST_SPARE} spare copies of {each}. Use or trade one first.")
    paid = _pay(act, tree, card)
    original = next(copy for copy in tree.held if copy.card == card and not copy.form)
    _build_on(original)
    for each in unlocked:
        cards.mint(act, each, owner)
    return paid
