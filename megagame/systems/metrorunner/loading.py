"""Checking that a pack's components make a game, and laying its seats."""

from collections import Counter
from collections.abc import Callable, Iterator

from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.models import Seat, Team
from megagame.core.kit.scene import Act
from megagame.core.kit.sheets import CheckedPack, Problem, Row, Sheet
from megagame.core.kit.system import System
from megagame.core.kit.words import listed
from megagame.systems.metrorunner import sheets, table
from megagame.systems.metrorunner.rules import box
from megagame.systems.metrorunner.rules.box import COLOURS
from megagame.systems.metrorunner.rules.grid import SKULL
from megagame.systems.metrorunner.rules.setup import TOKENS_OF_A_COLOUR

ACCENTS = dict(zip(COLOURS, ("silver", "blue", "orange", "violet", "red"), strict=True))
MOST_CARDS, LEAST_SPACES = 200, 10
# By sheet: the fewest rows that make a game, the most, and as many as the box has.
COUNTS = {
    sheets.BOARDS: (5, 5, 5),
    sheets.JOBS: (20, MOST_CARDS, 45),
    sheets.CONTRACTS: (1, 5, 4),
    sheets.TILES: (9, 9, 9),
    sheets.NETWORK: (4, MOST_CARDS, 30),
    sheets.CHARACTERS: (5, MOST_CARDS, 11),
    sheets.ROGUE_CARDS: (1, MOST_CARDS, 20),
}


def check(system: System, pack: CheckedPack) -> None:
    """A row that can't be read would only be missed here, so that is put right first."""
    if not pack.sound:
        return
    for sheet, (least, most, printed) in COUNTS.items():
        if (rows := len(pack[sheet])) and not least <= rows <= most:
            needs = f"{least} to {most}" if least < most else least
            pack.complain([_whole(pack[sheet], f"This needs {needs} rows, and has {rows}.")])
        if rows != printed and least < most:
            _note(pack, sheet, f"the box has {printed}, and this has {rows}")
    if (skulls := sum(each["paths"] == SKULL for each in pack[sheets.TILES])) != 1:
        _note(pack, sheets.TILES, f"the box has 1 skull, and this has {skulls}")
    for sheet, faults in CHECKS.items():
        pack.complain(faults(pack[sheet]) if pack[sheet] else ())


def _note(pack: CheckedPack, sheet: Sheet, text: str) -> None:
    """Once, though a pack is checked more often, and only of what has just been handed over."""
    if sheet in pack.given and (note := f"{sheet.label}: {text}.") not in pack.notes:
        pack.notes.append(note)


def _whole(rows: list[Row], message: str) -> Problem:
    return Problem(rows[-1].file if rows[-1].number else rows[-1].sheet, 0, "", message)


def _repeats(rows: list[Row], *columns: str) -> Iterator[Problem]:
    seen = set()
    for row in rows:
        if (key := tuple(row[each] for each in columns)) in seen:
            yield row.problem(columns[-1], f"There is already a row for {key[0]} {key[1]}.")
        seen.add(key)


def _board(rows: list[Row]) -> Iterator[Problem]:
    yield from _repeats(rows, "side", "space")
    for row in (each for each in rows if each["borders"] == each["district"]):
        yield row.problem("borders", "A border lies between two different districts.")
    for side in (box.SMALL, box.LARGE):
        own = [each for each in rows if each["side"] == side]
        numbers = {each["space"] for each in own}
        homes = {it["district"] for it in own if it["action"] == box.HACK and not it["borders"]}
        if gaps := sorted({*range(1, max([LEAST_SPACES, *numbers]) + 1)} - numbers):
            rule = f"Its spaces are numbered from 1, up to {LEAST_SPACES} at least."
            yield _whole(rows, f"The {side} side has no space {gaps[0]}. {rule}")
        elif homeless := [each for each in COLOURS if each not in homes]:
            yield _whole(rows, f"The {side} side has no Hack space inside {listed(homeless)}.")


def _tracks(rows: list[Row]) -> Iterator[Problem]:
    yield from _repeats(rows, "track", "step")
    for row in rows:
        if row["upgrade"] not in ("", *(allowed := box.UPGRADES[row["track"]])):
            yield row.problem("upgrade", f"The {row['track']} track has {listed(allowed)}.")
        if row["ends_game"] == "yes" and not row["step"]:
            yield row.problem("ends_game", "The game can't end on the start space.")
    ending = {each["track"] for each in rows if each["ends_game"] == "yes"}
    for track in (each for each in box.TRACKS if each not in ending):
        yield _whole(rows, f"Say ends_game at the first {track} step past the end-game line.")


def _jobs(rows: list[Row]) -> Iterator[Problem]:
    starting = [each for each in rows if each["starting"] == "yes"]
    for row in (each for each in starting if each["district"] == box.FREELANCE):
        yield row.problem("starting", "A starting job is in its runner’s colour.")
    counts = Counter(each["district"] for each in starting)
    for colour in (each for each in COLOURS if counts[each] != 1):
        yield _whole(rows, f"There must be one starting job in {colour}, not {counts[colour]}.")


def _contracts(rows: list[Row]) -> Iterator[Problem]:
    spaces, tokens = sum(each["spaces"] for each in rows), TOKENS_OF_A_COLOUR * len(COLOURS)
    if spaces > tokens:
        yield _whole(rows, f"These have {spaces} spaces, and there are only {tokens} tokens.")


def _network(rows: list[Row]) -> Iterator[Problem]:
    for row in rows:
        ports = Counter([*row["core"].split(), row["alpha"], row["beta"]])
        for port in (each for each, many in ports.items() if many > 1):
            yield row.problem("core", f"Two of its nodes are at {port}.")


CHECKS: dict[Sheet, Callable[[list[Row]], Iterator[Problem]]] = {
    sheets.SPACES: _board,
    sheets.STEPS: _tracks,
    sheets.JOBS: _jobs,
    sheets.CONTRACTS: _contracts,
    sheets.NETWORK: _network,
}


def set_up(act: Act, pack: CheckedPack) -> None:
    if not pack.sound:
        return
    for fault in table.faults(act):
        advice = "Once the game has begun, components can be corrected but not added or removed."
        pack.complain([Problem(act.game.name, 0, "", f"{fault} {advice}")])
    _seat(act, "host", CONTROL, 0)
    for row in pack[sheets.BOARDS]:
        colour, order = row["colour"], COLOURS.index(row["colour"]) + 1
        home = {"name": row["name"], "kind": "district", "colour": ACCENTS[colour], "order": order}
        team, _ = Team.objects.update_or_create(home, game=act.game, code=colour)
        if not act.has_started:
            _seat(act, colour, table.RUNNER, order, team)


def _seat(act: Act, code: str, role: str, order: int, team: Team | None = None) -> None:
    new = {"id": act.seat_id(code), "name": code.capitalize(), "order": order, "team": team}
    Seat.objects.get_or_create(new | {"role": role}, game=act.game, code=code)
