"""Correcting a game's pack, so that it suits both this game and the next one made from it."""

from contextlib import ExitStack

from megagame.core.journal import engine
from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.errors import Refused
from megagame.core.models import Entry, Game, Receipt, Seat, Upload
from megagame.core.packs import games, sources, uploads
from megagame.decks.files import Papers
from megagame.decks.pack import CheckedPack
from megagame.decks.sheet import Base, Problem, bad_file, fingerprint


def problems(game: Game, pack: CheckedPack) -> list[Problem]:
    """All that stands in its way. It also fills in `pack.later`."""
    if (found := games.try_out(game.system, pack, game)) or not pack.changes_anything:
        return found
    found = _in_a_new_game(game, pack.cells)
    # A pack that is already broken is mended a row at a time, and one problem may hide another.
    if not found or _in_a_new_game(game, pack.base):
        return []
    return [each._replace(message=f"This would stop a new game: {each.message}") for each in found]


def _in_a_new_game(game: Game, rows: Base) -> list[Problem]:
    pack = sources.afresh(game.system, rows)
    missing = [Problem(each.label, 0, "", "A pack needs this sheet.") for each in pack.missing()]
    return missing or games.try_out(game.system, pack)


def correct(game: Game, given: Papers | Upload, pack: CheckedPack, tap: str = "") -> Entry | None:
    """Import what has no `problems`, as Control if there is a `tap` and else as the game itself.

    Raises BadPack if the game's rows are no longer those that `pack` was laid on.
    """
    if not pack.changes_anything:
        return None
    with ExitStack() as afterwards:
        if isinstance(given, Papers):
            given = uploads.stash("A correction", given, choices=pack.choices, game=game)
            afterwards.callback(given.delete)
        over = fingerprint(pack.base)
        fields = {"upload": given.pk, "over": over}
        try:
            if tap:
                control = Seat.objects.filter(game=game, role=CONTROL)[0]
                entry = engine.give(control, "pack.import", fields, f"{tap}/{over}")
            else:
                entry = engine.run(game.pk, "pack.import", fields)
        except Refused as refusal:
            if tap and (twin := done(game, tap)):
                return twin
            raise bad_file(game.name, str(refusal)) from None
    return Entry.objects.get(pk=entry)


def done(game: Game, tap: str) -> Entry | None:
    """What this tap has already done. Ask after reading the pack, or its twin may come between."""
    receipts = Receipt.objects.filter(game=game, key__startswith=tap, entry__undone=False)
    return receipt.entry if (receipt := receipts.first()) else None
