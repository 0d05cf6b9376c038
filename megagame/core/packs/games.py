"""Making a game from a pack, and trying a pack out."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from megagame.core.journal import engine, scratch
from megagame.core.kit.registry import all_systems, system_named
from megagame.core.kit.scene import Act
from megagame.core.kit.words import listed
from megagame.core.models import Clock, Game, Holder, recording
from megagame.core.packs import laying, sources
from megagame.decks import headings
from megagame.decks.files import Papers
from megagame.decks.naming import keys_of
from megagame.decks.pack import CheckedPack, Choices
from megagame.decks.sheet import BadPack, Base, Problem, Sheet

DEFAULT_SYSTEM = next(iter(settings.RULE_SYSTEMS))


def demo_pack(name: str) -> Path:
    return settings.ASSETS / "fixtures" / name


def demos() -> dict[str, tuple[str, str]]:
    """By name, each demo pack's rules and its title. A system's first has the system's name."""
    return {
        name: (system, title)
        for system, rules in all_systems().items()
        for name, title in (rules.demos or {system: rules.label}).items()
    }


def read(
    system: str, papers: Papers | Path | None = None, choices: Choices | None = None
) -> CheckedPack:
    rules = system_named(system)
    if not isinstance(papers, Papers):
        papers = sources.opened(papers or demo_pack(system))
    return CheckedPack(papers, rules.sheets, choices=choices)


def recognised(papers: Papers, likeliest: str = DEFAULT_SYSTEM) -> str:
    """The rules that can make most of these files."""
    fits = {name: headings.fit(papers.tables, each.sheets) for name, each in all_systems().items()}
    return max([likeliest, *fits], key=fits.__getitem__)


def other_rules(papers: Papers, system: str) -> list[str]:
    if (likelier := recognised(papers, system)) == system:
        return []
    theirs, ours = (system_named(each).label for each in (likelier, system))
    return [f"These sheets look like {theirs}’s, not {ours}’s."]


def unchecked(pack: CheckedPack) -> list[str]:
    """What `try_out` can't say of a pack that isn't whole."""
    if not (missing := pack.missing()):
        return []
    names = (
        f"{sheet.name} ({', '.join(columns)})"
        for sheet, rows in pack.given.items()
        if (columns := [name for name in sheet.refers if any(name in row.cells for row in rows)])
    )
    what = f"the names in {said}, or " if (said := listed(names)) else ""
    lacking = listed((each.name for each in missing), "or")
    return [
        f"This isn't a whole pack: it has no {lacking} sheet. "
        f"So nothing has checked {what}whether it fits with the rest. That takes a whole pack or "
        "a game."
    ]


def _names_others(sheet: Sheet, rows: Base) -> bool:
    return any(
        sheet.naming(column).found(
            str(row.get(column, "")), {key for each in rows.get(other, ()) for key in keys_of(each)}
        )
        for column, others in sheet.refers.items()
        for other in others
        if other != sheet.name
        for row in rows[sheet.name]
    )


def over_the_demo(system: str, papers: Papers, alone: CheckedPack) -> CheckedPack:
    """With just the demo's sheets that it lacks, if those need none of the rest; or else all."""
    sheets, demo = system_named(system).sheets, read(system).cells
    missing = alone.missing()
    if not any(_names_others(each, demo) for each in missing):
        demo = {each.name: demo[each.name] for each in missing}
    return CheckedPack(papers, sheets, demo, alone.choices)


def create(
    system: str = DEFAULT_SYSTEM,
    *,
    name: str = "",
    pack: CheckedPack | Path | None = None,
    seed: int | None = None,
    organiser: User | None = None,
) -> Game:
    """Raises BadPack, having changed nothing, if the pack has problems."""
    game = Game(name=name or system_named(system).label, system=system, organiser=organiser)
    if seed is not None:
        game.seed = str(seed)
    with transaction.atomic():
        game.save()
        set_up(game, pack if isinstance(pack, CheckedPack) else read(system, pack))
    return game


def lacking(sheet: str) -> Problem:
    return Problem(sheet, 0, "", "A pack needs this sheet.")


def set_up(game: Game, pack: CheckedPack) -> None:
    if pack.legible and (missing := pack.missing()):
        pack.complain(lacking(each.name) for each in missing)
        pack.check()
    if pack.base:
        pack.check()
        pack = read(game.system, sources.as_papers("The pack", pack.cells))
    act = Act(game, None)

    def perform() -> str:
        # It can't be undone, so a copy of every row would only slow the journal down.
        with recording.record():
            Holder.objects.create(game=game, name="The bank", kind=Holder.BANK)
            laying.apply(act, pack)
        return "The game was set up."

    with recording.record():
        Clock.objects.create(game=game, phase=act.system.phases[0].name)
    engine.journalled(act, "game.create", perform)


def try_out(system: str, pack: CheckedPack, game: Game | None = None) -> list[Problem]:
    """Every problem that importing it would meet, into this game or a new one."""
    with scratch.copy_of(game.pk if game else None):
        try:
            if game:
                with recording.record():
                    laying.apply(Act(Game.objects.get(), None), pack)
            elif pack.missing():
                laying.check_alone(system_named(system), pack)
            else:
                create(system, pack=pack)
        except BadPack as bad:
            return bad.problems
    return pack.problems
