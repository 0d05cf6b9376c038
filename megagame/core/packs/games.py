"""Making a game from a pack, and trying a pack out."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from megagame.core.journal import engine, scratch
from megagame.core.kit import ledger
from megagame.core.kit.scene import Act
from megagame.core.kit.system import system_named
from megagame.core.models import Clock, Game, Holder, recording
from megagame.core.packs import laying, sources
from megagame.decks.files import Papers
from megagame.decks.pack import CheckedPack, Choices
from megagame.decks.sheet import BadPack, Problem

DEFAULT_SYSTEM = next(iter(settings.RULE_SYSTEMS))


def demo_pack(system: str) -> Path:
    return settings.ASSETS / "fixtures" / system


def read(
    system: str, papers: Papers | Path | None = None, choices: Choices | None = None
) -> CheckedPack:
    rules = system_named(system)
    if not isinstance(papers, Papers):
        papers = sources.opened(papers or demo_pack(system), rules)
    return CheckedPack(papers, rules.sheets, choices=choices)


def over_the_demo(system: str, papers: Papers, choices: Choices | None = None) -> CheckedPack:
    return CheckedPack(papers, system_named(system).sheets, read(system).cells, choices)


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


def set_up(game: Game, pack: CheckedPack) -> None:
    if pack.legible and (missing := pack.missing()):
        pack.complain(Problem(each.name, 0, "", "A pack needs this sheet.") for each in missing)
        pack.check()
    if pack.base:
        pack.check()
        pack = read(game.system, sources.as_papers("The pack", pack.cells))
    act = Act(game, None)

    def perform() -> str:
        # It can't be undone, so a copy of every row would only slow the journal down.
        with recording.record():
            bank = Holder.objects.create(game=game, name="The bank", kind=Holder.BANK)
            ledger.open_balances(
                act, bank, {each: 0 for each in act.system.trackers if each.currency}
            )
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
                    act = Act(game, None)
                    laying.apply(act, pack)
            elif pack.missing():
                for sheet in pack.sheets:
                    pack.complain(sheet.check(pack[sheet]))
            else:
                create(system, pack=pack)
        except BadPack as bad:
            return bad.problems
    return pack.problems
