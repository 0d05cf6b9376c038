"""Laying a workbook's places, numbers and cards on a game, and what must then stay true."""

from collections import Counter
from collections.abc import Iterator

from megagame.core.kit import ledger
from megagame.core.kit.audiences import team_key
from megagame.core.kit.models import Balance, Entry, Holder, Line, Team
from megagame.core.kit.removal import wipe
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.sheets import CheckedPack, Problem, Sheet, fold
from megagame.core.kit.system import Fault, System
from megagame.parts.cards import loading
from megagame.parts.cards.models import Copy
from megagame.parts.roster.opening import CORRECTED, OPENED
from megagame.parts.upkeep.models import Item
from megagame.systems.custom import sheets
from megagame.systems.custom.design.whole import Design
from megagame.systems.custom.formulas.lexicon import Named, family
from megagame.systems.custom.models import Motion, Order, Place
from megagame.systems.custom.play import boards
from megagame.systems.custom.play.boards import CARD, design_of
from megagame.systems.custom.play.decks import IN_DECK

HIDE = "To hide it, put control under seen_by."
OLD_TURNS = "To end it, give it only the turns that it has had."


def check(system: System, pack: CheckedPack) -> None:
    """A lone sheet can't be blamed for naming what is in the others."""
    gone = {fold(str(it.get("name", ""))) for rows in pack.removed.values() for it in rows}
    for flaw in Design(pack.cells).flaws:
        row = pack[flaw.sheet][flaw.place]
        if flaw.name and fold(flaw.name) in gone:
            pack.report(row, flaw.column, f"{flaw.uses}, so that can't be removed.")
        elif not flaw.name:
            pack.report(row, flaw.column, flaw.message)
        elif not pack.missing():
            pack.unresolved(row, flaw.column, flaw.name, flaw.message)


def load(act: Act, pack: CheckedPack) -> None:
    _check_history(act, pack)
    if not pack.sound or design_of(act).flaws:
        return
    was, design = Design(pack.base), design_of(act)
    _load_phases(act, pack)
    _load_places(act, pack, was, design)
    _load_numbers(act, pack, was, design)
    _load_cards(act, pack, was, design)


def _refuse(pack: CheckedPack, sheet: Sheet, why: str, advice: str) -> None:
    pack.complain([Problem(sheet.label, 0, "", f"{why}, so it can't be removed. {advice}")])


def _check_history(act: Act, pack: CheckedPack) -> None:
    _check_trackers(pack)
    kept = {each.name for each in act.system.phases}
    played = Entry.objects.filter(game=act.game, undone=False).values_list("phase", flat=True)
    for name in (str(each["name"]) for each in pack.removed[sheets.PHASES] if act.has_started):
        if fold(name) not in kept and fold(name) in {
            act.clock.phase,
            *played.order_by().distinct(),
        }:
            _refuse(pack, sheets.PHASES, f"{name} has been played", OLD_TURNS)
    for cells in pack.removed[sheets.PLACES] if act.has_started else ():
        _refuse(pack, sheets.PLACES, f"{cells['name']} is in play", HIDE)
    gone = [each["code"] for each in pack.removed[sheets.CARDS]]
    for copy in Copy.objects.filter(game=act.game, card__code__in=gone).exclude(form=IN_DECK)[:1]:
        _refuse(pack, sheets.CARDS, f"{copy} has been drawn", "Give it a count of 0 instead.")


def _check_trackers(pack: CheckedPack) -> None:
    """The ledger goes by these."""
    for row in pack[sheets.TRACKERS]:
        for column, blank in {"name": "", "decimals": 0, "currency": "no"}.items():
            was, now = (
                fold(str(it.get(column, blank))) for it in (row.was or row.cells, row.cells)
            )
            if was != now:
                advice = "Add another tracker, or make a new game."
                pack.report(
                    row, column, f"This can't change in a game that has been made. {advice}"
                )


def _load_phases(act: Act, pack: CheckedPack) -> None:
    if not act.has_started:
        act.clock.correct(phase=act.system.phases_in(1)[0].name)
    for row, phase in zip(pack[sheets.PHASES], act.system.phases, strict=True):
        if phase.minutes and row.moved("minutes") and act.setting(phase.minutes) != row["minutes"]:
            act.change_setting(phase.minutes, row["minutes"])


def _load_places(act: Act, pack: CheckedPack, was: Design, design: Design) -> None:
    places = {it.code: it for it in Place.objects.filter(game=act.game).select_related("holder")}
    teams = dict(Team.objects.filter(game=act.game).values_list("code", "id"))
    for code in places.keys() - design.map.sites.keys():
        wipe(act, places[code].holder)
    holders, new = [], []
    for order, (code, site) in enumerate(design.map.sites.items()):
        team = teams.get(site.owner.code) if site.owner else None
        facts = {"name": site.named.name, "kind": site.named.sort, "order": order}
        owner = {"team_id": team, "owner": team_key(team) if team else ""}
        if code not in places:
            holders.append(holder := Holder(game=act.game, **facts, **owner))
            new.append(Place(game=act.game, code=code, holder=holder))
            continue
        before = was.map.sites.get(code)
        moved = before is None or (before.owner and before.owner.code) != (
            site.owner and site.owner.code
        )
        places[code].holder.correct(**facts, **(owner if moved else {}))
    Holder.objects.bulk_create(holders)
    Place.objects.bulk_create(new)


def _load_numbers(act: Act, pack: CheckedPack, was: Design, design: Design) -> None:
    """A corrected number moves by the correction, so what has happened in play stands."""
    held, tracker = ledger.all_values(act), act.system.tracker
    new, moves, dropped = [], [], list[tuple[str, str]]()
    for thing in boards.read_atlas(act).things.values():
        has, before, starts = (
            held.get(thing.id, {}),
            was.starts_of(thing.named),
            design.starts_of(thing.named),
        )
        key = thing.family, thing.named.code
        # One that has left the pack, or come back to it, has been given what it was due.
        if (key in was.rows) != (key in design.rows):
            before = starts
        for name, start in starts.items():
            if name not in has:
                new.append(Balance(game=act.game, holder_id=thing.id, tracker=name))
                moves.append(ledger.Move(thing.id, tracker(name), start, OPENED))
                continue
            wanted = has[name] + start - before.get(name, start)
            settled = max(tracker(name).least or 0, min(wanted, tracker(name).most))
            moves.append(ledger.Move(thing.id, tracker(name), settled - has[name], CORRECTED))
        dropped += ((thing.id, name) for name in has if name not in starts)
    Balance.objects.bulk_create(new)
    ledger.post(act, moves)
    _drop(act, pack, was, dropped)


def _drop(act: Act, pack: CheckedPack, was: Design, dropped: list[tuple[str, str]]) -> None:
    holders = Holder.objects.filter(game=act.game).in_bulk() if dropped else {}
    for holder_id, name in dropped:
        old = was.tallies[name].measure.tracker if name in was.tallies else act.system.tracker(name)
        lines = Line.objects.filter(
            holder=holder_id, tracker=name, entry__undone=False, entry__flips={}
        )
        if (
            played := lines.exclude(entry=act.entry.pk)
            .exclude(reason__in=(OPENED, CORRECTED))
            .select_related("entry")
            .first()
        ):
            when = act.system.moment(played.entry.turn, played.entry.phase)
            return _refuse(
                pack,
                sheets.TRACKERS,
                f"{holders[holder_id]}’s {old.label} changed in {when}",
                HIDE,
            )
        ledger.close_balance(act, holders[holder_id], old, CORRECTED)
    bank = ledger.bank(act)
    for name in ledger.values([bank.pk]).get(bank.pk, {}).keys() - {
        it.name for it in act.system.trackers
    }:
        ledger.close_balance(act, bank, act.system.tracker(name), CORRECTED)
    return None


def _load_cards(act: Act, pack: CheckedPack, was: Design, design: Design) -> None:
    cards = {card.code: card for card, _ in loading.load(act, pack, sheets.CARDS, CARD)}
    more: Counter[tuple[str, tuple[str, str] | None]] = Counter()
    for sign, each in ((-1, was), (1, design)):
        for code, card in each.cards.items():
            holder: Named | None = card.holder
            more[code, holder and (family(holder.sort), holder.code)] += sign * card.copies
    if not (changes := {key: n for key, n in more.items() if n and key[0] in cards}):
        return
    things, holders = boards.read_atlas(act).by_code, Holder.objects.filter(game=act.game).in_bulk()
    bank = ledger.bank(act)
    stock = (
        (cards[code], holders[things[whose].id] if whose else bank, n)
        for (code, whose), n in changes.items()
        if whose is None or whose in things
    )
    loading.stock(act, pack, stock)


def faults(scene: Scene) -> Iterator[str]:
    """A correction or an undo mustn't leave play leaning on what the pack no longer has."""
    design, game, clock = design_of(scene), scene.game, scene.clock
    if flaw := next(iter(design.flaws), None):
        lacking = f"{flaw.uses}, so the pack can't do without that."
        yield lacking if flaw.name else f"The pack wouldn't read. {flaw}"
        return
    if design.timetable.phases and clock.phase not in (
        it.name for it in scene.system.phases_in(clock.turn)
    ):
        yield Fault(f"It is {scene.moment}, so the timetable can't do without that.", clock)
    orders = Order.objects.filter(game=game, card=None).exclude(code__in=[*design.orders])
    for each in orders[:1]:
        yield Fault(
            f"{each.seat} gave {each.name} in turn {each.turn}, "
            f"so the pack can't do without it. {OLD_TURNS}",
            *orders,
        )
    motions = Motion.objects.filter(game=game).exclude(body__in=[*design.bodies])
    for motion in motions[:1]:
        yield Fault(
            f"“{motion}” was put to a vote, so the pack can't do without its body.", *motions
        )
    for model in (Order, Motion):
        for later in (ahead := model.objects.filter(game=game, turn__gt=clock.turn))[:1]:
            yield Fault(f"“{later}” belongs to turn {later.turn}, which is yet to come.", *ahead)
    items = Item.objects.filter(game=game).exclude(state=Item.State.CLOSED)
    for item in items.exclude(tracker__in=[*design.tallies] if design.timetable.upkeep else [])[:1]:
        yield Fault(
            f"“{item}” is on the upkeep sheet, so the pack can't do without that or its tracker.",
            item,
        )
    if Holder.objects.filter(game=game, kind=Holder.WORLD).exists():
        yield from _unmatched_numbers(scene, design)


def _unmatched_numbers(scene: Scene, design: Design) -> Iterator[Fault]:
    held = ledger.all_values(scene)
    for thing in boards.read_atlas(scene).things.values():
        if odd := held.get(thing.id, {}).keys() ^ design.starts_of(thing.named).keys():
            rows = Balance.objects.filter(holder=thing.id, tracker__in=odd)
            yield Fault(f"{thing}’s numbers wouldn't match the pack's trackers.", thing.id, *rows)
