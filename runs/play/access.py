"""What the runners do once they are in."""

from facilities.models import Facility, FacilityType
from facilities.services import layout
from facilities.standing import Source
from megagame.core.kit import dice, ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Seat
from megagame.core.kit.panel import Data
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.cards import is_trap
from megagame.running_hot_base.technologies import TECHNOLOGY
from megagame.running_hot_base.trackers import CREDITS
from megagame.running_hot_base.wording import read_standing
from megagame.running_hot_base.wording.effects import When
from megagame.running_hot_base.wording.perks import Kind
from megagame.running_hot_base.wording.rules import Rule
from research import technologies
from research.models import Storage
from research.technologies import Form
from runs import equipment, intel, rules, settings, viruses
from runs.models import Step
from runs.play import encounter, group, losses, sums, triggers
from runs.play.causes import Cause
from runs.play.table import Hearers, Play, RunState
from runs.rules.tables import DESTROY_BANDS, destroy_band

ATTEMPTS = ("copy", "steal", "destroy")
SPY_LOOKS = 3
Access = FacilityType.Access


def face_down(table: RunState) -> list[Storage]:
    """Shuffled, so that where a card lies says nothing of what it is."""
    stored = technologies.stored_in(table.facility)
    shuffled = dice.shuffled(table.scene.game, f"{table.run.key}/shuffle", stored)
    return [each for each in shuffled if each.pk not in table.run.seen]


def face_up(table: RunState) -> list[Storage]:
    return list(losses.untouched(table).filter(pk__in=table.run.seen))


def in_hand(table: RunState) -> Storage | None:
    """One from another facility may have been taken from it meanwhile."""
    return losses.stored(table, table.run.holding)


def spender(table: RunState) -> Seat:
    member = table.member(sums.spender(table))
    assert member
    return member.seat


def can(table: RunState, attempt: str) -> bool:
    return any(edge.what == attempt for edge in table.awake(Kind.ABILITY))


def gifts(table: RunState) -> list[tuple[str, Rule]]:
    """What the facility's type, and the technologies in it, hand to whoever accesses it."""
    kind, lingo = table.facility.type, table.lingo
    printed = read_standing(kind.effect, lingo) if kind.effect and not kind.access else None
    if kind.effect and not kind.access and not (printed and printed.at(When.ENTERED)):
        printed = read_standing(f"{When.ENTERED}: {kind.effect}", lingo)
    stored = (
        each.copy
        for each in losses.untouched(table).filter(copy__form="", copy__card__kind=TECHNOLOGY)
    )
    own = Source.of_type(table.scene, kind)
    sources = [
        own if own.rules and own.rules.at(When.ENTERED) else own._replace(rules=printed),
        *map(Source.of_copy, stored),
    ]
    return [(it.name, rule) for it in sources if it.rules for rule in it.rules.at(When.ENTERED)]


def effects(table: RunState) -> list[str]:
    """What this type of facility offers. A plot facility has no stock and no secrets of its own."""
    kind, plot, given = (
        table.facility.type,
        table.facility.is_plot,
        [name for name, _ in gifts(table)],
    )
    own = []
    if kind.access == Access.SPY:
        own = ["spy"] if plot else ["spy", "blackmail"]
    elif kind.access == Access.LOOK_UP or (kind.access == Access.STOCK and not plot):
        own = [kind.access]
    elif kind.effect and not kind.access and kind.name not in given:
        own = ["other"]
    return own + ["gift"] * bool(given)


def spend(play: Play, once: str = "", what: str = "") -> Seat:
    """Say whose access it was."""
    run, whose = play.run, spender(play)
    if not run.accesses:
        raise Refused("There are no accesses left.")
    if once in run.spent:
        raise Refused(f"{what} can be taken only once a run.")
    run.change(
        accesses=run.accesses - 1,
        spent=[*run.spent, *filter(None, [once]), f"{sums.ACCESS}{whose.pk}"],
    )
    return whose


def carry_on(play: Play) -> None:
    play.run.change(holding="", since=play.act.now)
    if play.run.accesses:
        play.wait_at(Step.ACCESS)
    else:
        get_out(play)


def get_out(play: Play) -> None:
    group.finish(play, "The runners got out.")


def reveal(play: Play, storage: Storage) -> None:
    spend(play)
    take_up(play, storage)


def see(play: Play, storage: Storage) -> None:
    if storage.pk not in play.run.seen:
        play.run.change(seen=[*play.run.seen, storage.pk])
    elsewhere = f", in {storage.facility}" if storage.facility_id != play.facility.pk else ""
    play.note(
        {"name": f"{'Trap' if is_trap(storage.copy.card) else 'Technology'}: {storage}{elsewhere}"}
    )


def take_up(play: Play, storage: Storage) -> None:
    see(play, storage)
    play.run.change(holding=storage.pk)
    play.wait_at(Step.TECHNOLOGY)
    card = storage.copy.card
    if not (is_trap(card) and (trap := equipment.gear(card))):
        play.say(f"The runners access {storage}.", play.watching)
        triggers.fire(play, When.ROLLING)
        group.drop_incapacitated(play)
        return
    play.say(
        f"The runners access {storage}, which is a trap: {card.facts['effect']}", play.watching
    )
    for rule in trap.at(When.ACCESSED):
        triggers.do(play.act, play, rule, Cause(card.name, storage.copy_id))
    if group.drop_incapacitated(play):
        carry_on(play)


def plant(play: Play, copy: Copy, owner: Seat) -> None:
    spend(play)
    play.say(
        f"{owner} plants {viruses.plant(play.act, owner, copy, play.facility)}.", play.watching
    )
    carry_on(play)


def use_location(play: Play, location: Copy) -> None:
    cards.hand_over(location, ledger.bank(play.act), Form.LOCATION)
    if storage := losses.untouched(play).filter(copy__card=location.card).first():
        reveal(play, storage)
        return
    spend(play)
    play.say(f"{location} isn't here. The access is wasted.", play.watching)
    carry_on(play)


def attempt(play: Play, action: str, real: list[int] | None = None) -> None:
    if action == "steal" and not can(play, "steal"):
        raise Refused("Stealing needs a runner with the Steal ability, or gear that gives it.")
    if (storage := in_hand(play)) is None:
        raise Refused("It has gone. Put it back.")
    rolled = encounter.roll_pool(play, sums.access_pool(play, action), real)
    hits = encounter.hits(rolled)
    result = {"copy": _copy, "steal": _steal, "destroy": _destroy}[action](play, storage, hits)
    play.say(f"{count(hits, 'success', 'successes')}. {result}", play.watching, rolled)
    encounter.use_up(play, ("brawn", "hack"), action)
    carry_on(play)


def _copy(play: Play, storage: Storage, hits: int) -> str:
    if (quality := rules.copy_made(hits)) is None:
        return f"The copy of {storage} fails."
    quality = Form.WEAK if storage.copy.form == Form.WEAK else quality
    cards.mint(play.act, storage.copy.card, play.purse(sums.spender(play)), quality)
    return f"{spender(play)} has a {quality} copy of {storage}."


def _steal(play: Play, storage: Storage, hits: int) -> str:
    if hits < (needed := technologies.steal_score(storage.copy.card)):
        return f"Stealing {storage} needed {needed}."
    losses.steal(play, storage, sums.spender(play))
    return f"{spender(play)} steals {storage}."


def destroy_bands(table: RunState) -> list[int]:
    """The numbers of successes that make a difference."""
    if table.scene.setting(settings.DESTROY_AT_12):
        return [DESTROY_BANDS[-1]]
    return [band for band in DESTROY_BANDS if destroy_band(band, can(table, "destroy")) == band]


def _destroy(play: Play, storage: Storage, hits: int) -> str:
    if (band := max((each for each in destroy_bands(play) if hits >= each), default=None)) is None:
        return f"{storage} survives."
    discount = play.act.setting(settings.SALVAGE[band])
    original = not storage.copy.form
    losses.destroy(play, storage, discount)
    traces = (
        f"Its traces are worth a {discount}% discount."
        if discount and original
        else "No trace is left."
    )
    return f"{storage} is destroyed. {traces}"


def take_credits(play: Play) -> None:
    taker = spend(play, "credits", "The Credits card")
    installed = sum(not play.is_gone(each) for each in play.stack)
    haul = rules.credits_haul(installed, losses.untouched(play).count())
    ledger.adjust(
        play.act, play.purse(taker.pk), CREDITS, haul, f"The Credits card at {play.facility}"
    )
    # It is the leader who is asked to share out a haul.
    play.run.change(haul=haul if taker == play.run.leader else 0)
    play.say(f"{taker} takes the Credits card: {count(haul, 'Credit')}.", play.watching)
    carry_on(play)


def use_effect(play: Play, effect: str, target: Facility | None) -> None:
    if effect not in effects(play):
        raise Refused(f"A {play.facility.type} facility doesn't offer that.")
    taker = spend(play, "effect", "The facility's effect")
    if effect in ("look_up", "spy"):
        if target is None:
            raise Refused("Choose the facility to look into.")
        _look_into(play, effect, target)
    elif effect == "gift":
        for name, rule in gifts(play):
            triggers.do(play.act, play, rule, Cause(name, you=taker.pk))
    elif effect == "other":
        kind = play.facility.type
        _note(play, f"{play.facility}: {kind} effect", [{"name": kind.effect}], play.facility)
        play.say(
            f"The runners use the facility's effect. See Control: {kind.effect}", play.watching
        )
    else:
        _take_paper(
            play, taker, equipment.BLACKMAIL if effect == "blackmail" else equipment.CERTIFICATE
        )
    carry_on(play)


def _look_into(play: Play, effect: str, target: Facility) -> None:
    play.say("The runners use the facility's records.", play.watching)
    play.say(f"What they hold on {target} is in each runner's notebook.", Hearers.RUNNERS)
    if effect == "look_up":
        kept = losses.untouched(play) if target == play.facility else technologies.stored_in(target)
        stored = [{"name": str(each)} for each in kept]
        _note(play, f"Technologies in {target}", stored, target)
    else:
        items = [intel.seen(each.copy.card, read=False) for each in layout(target)]
        _note(play, f"Protection in {target}, outermost first", items, target, SPY_LOOKS)


def _note(play: Play, title: str, items: list[Data], about: Facility, looks: int = 0) -> None:
    """Everyone present learns it; the looks at cards are the leader's."""
    for runner in play.runners:
        intel.note(play.act, runner.id, title, items, about, looks * (runner == play.leader))


def _take_paper(play: Play, taker: Seat, kind: str) -> None:
    owner, purse = play.facility.owner, play.purse(taker.pk)
    assert owner.team
    blank = cards.catalogue(play.act, kind).get(code=f"{kind}:{owner.team.code}")
    in_vault = cards.held(ledger.bank(play.act).pk, kind).filter(card__facts__about=owner.pk)
    if files := list(in_vault.exclude(card=blank)):
        paper = files[play.roll(1, len(files))[0] - 1]
        cards.hand_over(paper, purse)
    else:
        paper = cards.mint(play.act, blank, purse)
    taken = "a blackmail file" if kind == equipment.BLACKMAIL else "a stock certificate"
    play.say(f"{purse} takes {taken}.", play.watching)
    play.say(f"It is in {purse}’s Kit: {paper}.", Hearers.RUNNERS)
