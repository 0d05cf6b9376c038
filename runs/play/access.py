"""What the runners do once they are in."""

from facilities.models import Facility, FacilityType
from facilities.services import layout
from megagame.core.kit import dice, ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.panel import Data
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.trackers import CREDITS
from megagame.running_hot_base.wording.equipment import Kind
from research import technologies
from research.models import Storage
from research.technologies import Form
from runs import equipment, intel, rules, settings
from runs.models import Step
from runs.play import encounter, group, losses, sums
from runs.play.table import Hearers, Play, RunState
from runs.rules.tables import destroy_band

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


def in_hand(table: RunState) -> Storage:
    return technologies.stored_in(table.facility).get(pk=table.run.holding)


def can(table: RunState, attempt: str) -> bool:
    return any(edge.what == attempt for edge in table.awake(Kind.ABILITY))


def effects(table: RunState) -> list[str]:
    """What this type of facility offers. A plot facility has no stock and no secrets of its own."""
    kind, plot = table.facility.type.access, table.facility.is_plot
    if kind == Access.SPY:
        return ["spy"] if plot else ["spy", "blackmail"]
    if kind == Access.LOOK_UP or (kind == Access.STOCK and not plot):
        return [kind]
    return ["other"] if table.facility.type.effect and not kind else []


def _spend(play: Play, once: str = "", what: str = "") -> None:
    run = play.run
    if not run.accesses:
        raise Refused("There are no accesses left.")
    if once in run.spent:
        raise Refused(f"{what} can be taken only once a run.")
    run.change(accesses=run.accesses - 1, spent=[*run.spent, once] if once else run.spent)


def carry_on(play: Play) -> None:
    play.run.change(holding="", since=play.act.now)
    if play.run.accesses:
        play.wait_at(Step.ACCESS)
    else:
        get_out(play)


def get_out(play: Play) -> None:
    group.finish(play, "The runners got out.")


def reveal(play: Play, storage: Storage) -> None:
    _spend(play)
    seen = play.run.seen if storage.pk in play.run.seen else [*play.run.seen, storage.pk]
    play.run.change(holding=storage.pk, seen=seen)
    play.note({"name": f"Technology: {storage}"})
    play.say(f"The runners access {storage}.", play.watching)
    play.wait_at(Step.TECHNOLOGY)


def use_location(play: Play, location: Copy) -> None:
    cards.hand_over(location, ledger.bank(play.act), Form.LOCATION)
    if storage := losses.untouched(play).filter(copy__card=location.card).first():
        reveal(play, storage)
        return
    _spend(play)
    play.say(f"{location} isn't here. The access is wasted.", play.watching)
    carry_on(play)


def attempt(play: Play, action: str, real: list[int] | None = None) -> None:
    if action == "steal" and not can(play, "steal"):
        raise Refused("Stealing needs a runner with the Steal ability, or gear that gives it.")
    storage, pool = in_hand(play), sums.access_pool(play, action)
    faces = encounter.roll_pool(play, pool, real)
    hits = max(0, rules.successes(faces) + pool.bonus)
    result = {"copy": _copy, "steal": _steal, "destroy": _destroy}[action](play, storage, hits)
    rolled = {"runners": faces, "sides": pool.sides, "bonus": pool.bonus}
    play.say(f"{count(hits, 'success', 'successes')}. {result}", play.watching, rolled)
    play.drop(sums.used_by_roll(play, ("brawn", "hack"), action))
    carry_on(play)


def _copy(play: Play, storage: Storage, hits: int) -> str:
    if (quality := rules.copy_made(hits)) is None:
        return f"The copy of {storage} fails."
    quality = Form.WEAK if storage.copy.form == Form.WEAK else quality
    cards.mint(play.act, storage.copy.card, play.purse(play.run.leader_id), quality)
    return f"{play.run.leader} has a {quality} copy of {storage}."


def _steal(play: Play, storage: Storage, hits: int) -> str:
    if hits < (needed := technologies.steal_score(storage.copy.card)):
        return f"Stealing {storage} needed {needed}."
    losses.steal(play, storage)
    return f"{play.run.leader} steals {storage}."


def _destroy(play: Play, storage: Storage, hits: int) -> str:
    if (band := destroy_band(hits, can(play, "destroy"))) is None:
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
    _spend(play, "credits", "The Credits card")
    haul = rules.credits_haul(len(play.stack), losses.untouched(play).count())
    why = f"The Credits card at {play.facility}"
    ledger.adjust(play.act, play.purse(play.run.leader_id), CREDITS, haul, why)
    play.run.change(haul=haul)
    play.say(f"{play.run.leader} takes the Credits card: {count(haul, 'Credit')}.", play.watching)
    carry_on(play)


def use_effect(play: Play, effect: str, target: Facility | None) -> None:
    if effect not in effects(play):
        raise Refused(f"A {play.facility.type} facility doesn't offer that.")
    _spend(play, "effect", "The facility's effect")
    if effect in ("look_up", "spy"):
        if target is None:
            raise Refused("Choose the facility to look into.")
        _look_into(play, effect, target)
    elif effect == "other":
        kind = play.facility.type
        _note(play, f"{play.facility}: {kind} effect", [{"name": kind.effect}], play.facility)
        play.say(
            f"The runners use the facility's effect. See Control: {kind.effect}", play.watching
        )
    else:
        _take_paper(play, equipment.BLACKMAIL if effect == "blackmail" else equipment.CERTIFICATE)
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


def _take_paper(play: Play, kind: str) -> None:
    owner, leader = play.facility.owner, play.purse(play.run.leader_id)
    assert owner.team
    blank = cards.catalogue(play.act, kind).get(code=f"{kind}:{owner.team.code}")
    in_vault = cards.held(ledger.bank(play.act).pk, kind).filter(card__facts__about=owner.pk)
    if files := list(in_vault.exclude(card=blank)):
        paper = files[play.roll(1, len(files))[0] - 1]
        cards.hand_over(paper, leader)
    else:
        paper = cards.mint(play.act, blank, leader)
    taken = "a blackmail file" if kind == equipment.BLACKMAIL else "a stock certificate"
    play.say(f"{leader} takes {taken}.", play.watching)
    play.say(f"It is in {leader}’s Kit: {paper}.", Hearers.RUNNERS)
