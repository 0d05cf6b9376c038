"""A corporation's tech tree and research deck."""

from collections import Counter
from copy import copy

from facilities import protection
from facilities import services as facilities
from facilities.models import Facility
from facilities.panels.defences import corporation
from megagame.core.kit import numbers
from megagame.core.kit.audiences import Per
from megagame.core.kit.models import Holder
from megagame.core.kit.panel import Data, Look, panel, shared, still
from megagame.parts import cards
from megagame.parts.cards.models import Card
from megagame.running_hot_base.cards import wording
from megagame.running_hot_base.lingo import Talents
from megagame.running_hot_base.roles import CORPORATION
from megagame.running_hot_base.technologies import TECHNOLOGY, is_native, piece
from research import decks, rules, settings, technologies
from research.commands.spending import for_sale, upgrade_cost
from research.effects import Unlockables
from research.models import Proposal, Storage
from research.panels.table import RESEARCHERS
from research.panels.vault import vault_of
from research.tree import Tree

# Deeper branches start again from the left, or a phone would have no room for their names.
MOST_DEPTH = 4


def costs(points: dict[str, int]) -> list[Data]:
    return [{"suit": suit, "points": amount} for suit, amount in points.items() if amount]


@shared
def _grown(look: Look, owner: Holder) -> Tree:
    """All but its points, which change with every equation."""
    look.follow(Facility, owner.pk)
    cards.follow(look, owner.pk, TECHNOLOGY)
    look.watch(Card)
    look.follow(Storage, *facilities.owned(owner).values_list("pk", flat=True))
    return Tree(look.scene, owner)


def _tree(look: Look) -> Tree | None:
    if look.viewer.is_control:
        asked = look.query.get("holder")
        owner = Holder.objects.filter(game=look.game, kind=CORPORATION, pk=asked).first()
    else:
        owner = corporation(look)
    if owner is None:
        return None
    look.follow_numbers(owner.pk, *Talents.of(look).points)
    ours = copy(_grown(look, owner))
    ours.points = dict(numbers.values(look, owner.pk))
    return ours


def _node(tree: Tree, card: Card) -> Data:
    node = {"id": card.pk, "name": card.name, "effect": card.facts["effect"], "children": []}
    if card.pk in tree.owned:
        works = piece(card.name).whole.casefold() in tree.working
        return node | {
            "status": "owned",
            "missing": [] if works else ["It needs its other pieces."],
        }
    quote = tree.quote(card)
    missing = quote.missing
    if all(tree.homes(card, quote.using).values()):
        needed = card.facts["facility_type"]
        missing = [*missing, f"It needs room in a {needed or 'new'} facility."]
    return node | {
        "status": "missing" if missing else "ready",
        "missing": missing,
        "cost": costs(quote.cost),
        "discount": quote.discount,
    }


def _branches(tree: Tree, group: list[Card]) -> list[Data]:
    """Each technology hangs from the first of its prerequisites that is in this group."""
    wholes = {piece(card.name).whole: card for card in reversed(group)}
    children: dict[Card | None, list[Card]] = {}
    for card in group:
        parent = next(
            (wholes[name] for name in card.facts["prerequisites"] if name in wholes), None
        )
        children.setdefault(parent, []).append(card)

    roots: list[Data] = []
    waiting = [(card, roots, 0) for card in children.get(None, [])]
    for card, siblings, depth in waiting:
        siblings.append(node := _node(tree, card))
        below, deeper = (node["children"], depth + 1) if depth < MOST_DEPTH else (roots, 0)
        waiting += [(child, below, deeper) for child in children.get(card, [])]
    return roots


@panel("research/tree", RESEARCHERS, Per.TEAM)
def tree(look: Look) -> Data:
    if (ours := _tree(look)) is None:
        return {}
    look.follow(Proposal, ours.owner.pk)
    groups: dict[str, list[Card]] = {"Acquired": [], f"Only {ours.owner}": [], "Common to all": []}
    acquired, own, common = groups.values()
    for card in ours.cards:
        native = is_native(card, ours.owner)
        (common if not card.facts["tree"] else own if native else acquired).append(card)
    proposals = Proposal.objects.filter(corporation=ours.owner, turn__gte=look.clock.turn - 1)
    return {
        "control": look.viewer.is_control,
        "loose": vault_of(look, ours.owner)["loose"],
        "groups": [
            {"name": name, "nodes": _branches(ours, group)}
            for name, group in groups.items()
            if group
        ],
        "proposals": [
            {"name": each.name, "accepted": each.accepted, "reply": each.reply}
            for each in proposals
            if not each.accepted
        ],
    }


@panel("research/technology", RESEARCHERS, Per.TEAM)
def technology(look: Look) -> Data:
    """One technology in the tree, with its price and where it could go."""
    ours = _tree(look)
    asked = look.query.get("technology")
    card = next((each for each in ours.cards if each.pk == asked), None) if ours else None
    if ours is None or card is None:
        return {}
    quote, effect = ours.quote(card), Unlockables(look.scene).read(wording(card))
    rivals = Holder.objects.filter(game=look.game, kind=CORPORATION).exclude(pk=ours.owner.pk)
    return {
        "card": technologies.face(card) | {"id": card.pk},
        "owned": card.pk in ours.owned,
        "again": bool(effect.cards),
        "unlocks": [protection.face(c) for c in effect.cards if c.kind == protection.PROTECTION],
        "gear": [
            {"name": c.name, "effect": c.facts["effect"]}
            for c in effect.cards
            if c.kind != protection.PROTECTION
        ],
        "prerequisites": card.facts["prerequisites"],
        "printed": costs(decks.cost_of(card)),
        "cost": costs(quote.cost),
        "discount": quote.discount,
        "using": quote.using and quote.using.form,
        "missing": quote.missing
        + ([] if look.clock.phase == "setup" else ["Points are spent in Setup."]),
        "homes": [
            {
                "id": facility.pk,
                "name": facility.name,
                "type": facility.type.name,
                "why_not": why_not,
            }
            for facility, why_not in sorted(
                ours.homes(card, quote.using).items(), key=lambda each: bool(each[1])
            )
        ],
        "loose": [c for c in vault_of(look, ours.owner)["loose"] if c["technology"] == card.pk],
        "rivals": list(rivals.values("id", "name")),
    }


@panel("research/deck", RESEARCHERS, Per.TEAM)
def deck(look: Look) -> Data:
    """What is in the deck, never in what order."""
    owner, scene = corporation(look), look.scene
    have, top = decks.points_of(scene, owner), scene.setting(settings.TOP_VALUE)
    held = {each.pk: decks.face(each) for each in cards.held(owner.pk, decks.RESEARCH_CARD)}
    one_of_each = {face: pk for pk, face in held.items()}

    def upgrades(face: rules.Face) -> list[Data]:
        suits, price = (
            decks.suits(scene) if face.suit == rules.WILD else [face.suit],
            upgrade_cost(scene, face),
        )
        return [
            {"suit": s, "points": price, "able": have[s] >= price}
            for s in suits
            if face.value < top
        ]

    return {
        "in_setup": look.clock.phase == "setup",
        "size": len(held),
        "cards": [
            {
                "id": one_of_each[face],
                "face": face._asdict(),
                "count": n,
                "upgrades": upgrades(face),
            }
            for face, n in sorted(Counter(held.values()).items())
        ],
        "for_sale": [
            {
                "id": card.pk,
                "face": decks.printed(card)._asdict(),
                "cost": costs(decks.cost_of(card)),
                "why_not": decks.why_not_afford(decks.cost_of(card), have),
            }
            for card in for_sale(scene)
        ],
    }


proposing = still("research/proposing", RESEARCHERS)
