"""What points are spent on: technologies, proposals for new ones, and a better deck."""

from django.db.models import QuerySet

from facilities import staff
from facilities.commands import own_facilities
from facilities.models import Facility, FacilityType
from megagame.core.kit import notices
from megagame.core.kit.command import command, during
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Pick, Text, public, scoped
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act, Scene
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.lingo import Talents, as_facts
from megagame.running_hot_base.roles import CORPORATION, RESEARCH, SECURITY
from megagame.running_hot_base.technologies import REST, TECHNOLOGY, piece
from research import decks, rules, settings, technologies
from research import tree as trees
from research.commands import a_suit, is_researcher
from research.effects import Unlockables
from research.models import Proposal
from research.technologies import Form

IN_SETUP = [during("setup")]
MOST_WAITING, MOST_BOUGHT = 3, 100


def in_tree(act: Act) -> dict[str, Card]:
    return {card.pk: card for card in trees.Tree(act, purse_of(act.player)).cards}


@command(
    "research.research",
    who=is_researcher,
    when=IN_SETUP,
    technology=Choice(in_tree),
    facility=Pick(own_facilities),
)
def research(act: Act, technology: Card, facility: Facility) -> str:
    """Research a technology at the best discount that you have, and house it."""
    owner = purse_of(act.player)
    paid = trees.research(act, owner, technology, facility)
    return f"{owner} researched {technology} for {paid}, and keeps it in {facility}."


@command("research.again", who=is_researcher, when=IN_SETUP, technology=Choice(in_tree))
def again(act: Act, technology: Card) -> str:
    """Research an unlock again, at a discount, for another copy of its card."""
    owner = purse_of(act.player)
    paid = trees.research_again(act, owner, technology)
    return f"{owner} researched {technology} again, for {paid}."


@scoped
def originals(act: Act) -> QuerySet[Card]:
    ours = Card.objects.filter(kind=TECHNOLOGY, copies__holder=act.player.purse_id, copies__form="")
    return ours.distinct()


@public
def rivals(act: Act) -> QuerySet[Holder]:
    return Holder.objects.filter(kind=CORPORATION).exclude(pk=act.player.purse_id)


@command(
    "research.share",
    who=is_researcher,
    technology=Pick(originals),
    to=Pick(rivals),
)
def share(act: Act, technology: Card, to: Holder) -> str:
    """Give another corporation a copy of a technology. Stored, it lets them research it cheaply."""
    owner = purse_of(act.player)
    # By what was given, not what they still hold: that is their secret.
    if technology.copies.filter(detail__shared=[owner.pk, to.pk, act.clock.turn]).exists():
        raise Refused(f"You have shared {technology} with {to} this turn.")
    cards.mint(act, technology, to, Form.SHARED, shared=[owner.pk, to.pk, act.clock.turn])
    text = (
        f"{owner} shared {technology} with you. "
        f"Once stored, it takes {act.setting(settings.SHARED)}% off researching it."
    )
    for role, tab in ((RESEARCH, "lab"), (SECURITY, "sites")):
        notices.notify(act, staff.of(to, role), text, f"{tab}/{tab}-copies")
    return f"{owner} shared {technology} with {to}."


@public
def for_sale(scene: Scene) -> QuerySet[Card]:
    return (
        cards.catalogue(scene, decks.RESEARCH_CARD).filter(facts__deck="for_sale").order_by("code")
    )


@command("research.buy_card", who=is_researcher, when=IN_SETUP, card=Pick(for_sale))
def buy_card(act: Act, card: Card) -> str:
    """Add a card to your research deck."""
    owner, cost = purse_of(act.player), decks.cost_of(card)
    if owner.copies.filter(card__in=for_sale(act)).count() >= MOST_BOUGHT:
        raise Refused(f"You have bought {MOST_BOUGHT} cards. Upgrade those that you have instead.")
    decks.spend(act, owner, cost, f"Bought a research card: {card}")
    cards.mint(act, card, owner)
    return f"{owner} bought a research card, {card}, for {decks.in_words(cost)}."


def upgrade_cost(scene: Scene, face: rules.Face) -> int:
    return (
        scene.setting(settings.UPGRADE) * (face.value + 1) * (2 if face.suit == rules.WILD else 1)
    )


@command(
    "research.upgrade",
    who=is_researcher,
    when=IN_SETUP,
    card=Pick(scoped(lambda act: cards.held(act.player.purse_id, decks.RESEARCH_CARD))),
    suit=a_suit(optional=True),
)
def upgrade(act: Act, card: Copy, suit: str | None) -> str:
    """Raise a card's value by 1, paying in its suit. A wild costs double, in the suit you name."""
    face = decks.face(card)
    if face.value >= act.setting(settings.TOP_VALUE):
        raise Refused(f"{face.value} is as high as a card goes.")
    if (suit := suit if face.suit == rules.WILD else face.suit) is None:
        raise Refused("Say which suit you are paying in.")
    cost = {suit: upgrade_cost(act, face)}
    decks.spend(act, card.holder, cost, f"Upgraded a {face}")
    card.change(detail={"upgrades": card.detail.get("upgrades", 0) + 1})
    return f"{card.holder} upgraded a {face}, for {decks.in_words(cost)}."


@command("research.propose", who=is_researcher, name=Text(60), description=Text(500))
def propose(act: Act, name: str, description: str) -> str:
    """Ask Research Control to price a technology of your own."""
    owner = purse_of(act.player)
    waiting = Proposal.objects.filter(corporation=owner, accepted=None)
    if waiting.count() >= MOST_WAITING:
        raise Refused(
            f"{MOST_WAITING} of your proposals are already with Control. Wait for an answer."
        )
    # Prerequisites go by name, so a namesake would stand in for the real thing.
    taken = [*(card.name for card in trees.Tree(act, owner).cards), *map(str, waiting)]
    taken += [card.name for card in technologies.published(act)]
    if piece(name).whole.casefold() in {piece(each).whole.casefold() for each in taken}:
        raise Refused(f"There is already a technology called {name}.")
    when = {"turn": act.clock.turn, "order": act.entry.number}
    Proposal.objects.create(
        game=act.game, corporation=owner, name=name, description=description, **when
    )
    return f"{owner} proposed {name}: {description}"


def waiting(act: Act) -> QuerySet[Proposal]:
    return Proposal.objects.filter(game=act.game, accepted=None).select_related("corporation__team")


def _any_waiting(act: Act) -> bool:
    return waiting(act).exists()


@command(
    "research.price",
    offered=_any_waiting,
    proposal=Pick(waiting),
    effect=Text(300, optional=True),
    facility_type=Pick(lambda act: FacilityType.objects.all(), optional=True),
    prerequisite=Pick(lambda act: cards.catalogue(act, TECHNOLOGY), optional=True),
)
def price(
    act: Act,
    proposal: Proposal,
    effect: str,
    facility_type: FacilityType | None,
    prerequisite: Card | None,
    **cost: int,
) -> str:
    """Put a proposal in its corporation's tree. An effect of "Unlock: NAME" hands that over."""
    if problems := Unlockables(act).read(effect).problems:
        raise Refused(problems[0])
    assert proposal.corporation.team
    facts = (
        cost
        | as_facts(Talents.of(act).lingo)
        | {
            "tree": proposal.corporation.team.code,
            "description": proposal.description,
            "effect": effect or f"As proposed: {proposal.description.replace(';', ',')}",
            "prerequisites": [piece(prerequisite.name).whole] if prerequisite else [],
            "facility_type": facility_type.name if facility_type else "",
            "steal": None,
        }
    )
    facts[REST] = "; ".join(Unlockables(act).read(str(facts["effect"])).manual)
    card = cards.invent(act, TECHNOLOGY, proposal.name, facts)
    proposal.change(accepted=True)
    notices.notify(
        act,
        staff.of(proposal.corporation, RESEARCH),
        f"Control priced {proposal} at {decks.in_words(cost)}. It is in your tree.",
        f"lookup/technology/?technology={card.pk}",
    )
    return f"Priced {proposal.corporation}’s {proposal} at {decks.in_words(cost)}."


@command(
    "research.decline", offered=_any_waiting, proposal=Pick(waiting), reply=Text(optional=True)
)
def decline(act: Act, proposal: Proposal, reply: str) -> str:
    """Turn a proposal down."""
    proposal.change(accepted=False, reply=reply)
    text = f"Control turned down {proposal}. {reply}".strip()
    notices.notify(act, staff.of(proposal.corporation, RESEARCH), text, "lab")
    return f"Turned down {proposal.corporation}’s {proposal}. {reply}".strip()
