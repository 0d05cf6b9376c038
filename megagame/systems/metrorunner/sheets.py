"""A Metrorunner pack: a sheet for each kind of component."""

from collections.abc import Callable, Collection
from typing import Any

from django import forms

from megagame.core.kit.sheets import Code, Number, OneOf, Sheet, Words, YesNo, fold
from megagame.systems.metrorunner.rules import box, wording
from megagame.systems.metrorunner.rules.box import COLOURS, TRACKS
from megagame.systems.metrorunner.rules.manipulations import TALENTS

MOST_SPACES, MOST_STEPS, MOST_IN_A_CELL = 40, 40, 12


class Spelt(Words):
    """A cell that is stored as `tidy` spells it. That raises ValueError to say why it can't."""

    def __init__(
        self, tidy: Callable[[str], str], takes: str, example: str, required: bool = False
    ) -> None:
        super().__init__(300, required)
        self.tidy, self.takes, self.example = tidy, takes, example

    def to_python(self, value: Any) -> str:
        typed = super().to_python("; ".join(str(value or "").splitlines()))
        try:
            return self.tidy(typed) if 0 < len(typed) <= 300 else typed
        except ValueError as fault:
            raise forms.ValidationError(str(fault)) from None


def _few(things: tuple[str, ...], most: int = MOST_IN_A_CELL) -> tuple[str, ...]:
    if len(things) > most:
        raise ValueError(f"This has room for {most}, not {len(things)}.")
    return things


def counted(among: Collection[str], takes: str, example: str, required: bool = False) -> Spelt:
    def tidy(cell: str) -> str:
        return wording.written(_few(wording.counted(cell, among, example)))

    return Spelt(tidy, takes, example, required)


def phrases(among: Collection[str], takes: str, example: str, most: int = MOST_IN_A_CELL) -> Spelt:
    def tidy(cell: str) -> str:
        return "; ".join(_few(wording.phrases(cell, among, example), most))

    return Spelt(tidy, takes, example)


def ports(many: int) -> Spelt:
    def tidy(cell: str) -> str:
        if len(found := wording.ports(cell)) != many:
            raise ValueError(f"This takes {'two ports' if many > 1 else 'one port'}.")
        return " ".join(found)

    return Spelt(tidy, "Ports, from N1 to W3", " ".join(["N1", "E2"][:many]), required=True)


def rewards() -> Spelt:
    return counted(wording.REWARDS, f"Any of: {', '.join(wording.REWARDS)}", "credit; 2 cube")


def advances() -> Spelt:
    return counted(TRACKS, "Steps on the tracks", "2 influence; notoriety")


def rogue_actions() -> Spelt:
    example = "discard 3; cycle 1; rotate 5 left; swap 1 2; shift N1; place red in blue; clear gold"
    return phrases(wording.ROGUE_ACTIONS, "What the A.I. does, in order", example)


class SpaceRow(forms.Form):
    side = OneOf([box.SMALL, box.LARGE])
    space = Number(1, MOST_SPACES, required=True)
    district = OneOf(COLOURS)
    borders = OneOf(COLOURS, required=False)
    action = OneOf(box.LOCATIONS, required=False)
    cube = OneOf(COLOURS, required=False)


class StepRow(forms.Form):
    track = OneOf(TRACKS)
    step = Number(0, MOST_STEPS, required=True)
    points = Number(0, 99)
    upgrade = OneOf([it for each in box.UPGRADES.values() for it in each], required=False)
    ends_game = YesNo()


class BoardRow(forms.Form):
    colour = OneOf(COLOURS)
    name = Words(30)
    cubes = counted(COLOURS, "Cubes, by colour", "2 red; blue")
    slot_1, slot_2, slot_3 = rewards(), rewards(), rewards()


class JobRow(forms.Form):
    code = Code()
    name = Words(40)
    district = OneOf([*COLOURS, box.FREELANCE])
    cost = counted(wording.COSTS, "Cubes, by colour or “any”", "2 red; blue; any")
    rewards = rewards()
    advances = advances()
    ability = phrases(wording.ONGOING, "gain, substitute or discount, and a colour", "gain red", 1)
    points = Number(0, 99)
    starting = YesNo()
    text = Words(120, required=False)


class ContractRow(forms.Form):
    code = Code()
    name = Words(40)
    spaces = Number(2, 3, required=True)
    points = Number(0, 99, required=True)


class TileRow(forms.Form):
    paths = Spelt(wording.tile, "The sides that each path joins, or X", "NE SW", required=True)


class NetworkRow(forms.Form):
    code = Code()
    name = Words(40)
    core, alpha, beta = ports(2), ports(1), ports(1)
    core_reward, alpha_reward, beta_reward = rewards(), rewards(), rewards()
    places = counted(
        wording.PLACINGS, "Cubes, and their districts’ colours", "red in blue; 2 black in red"
    )


class CharacterRow(forms.Form):
    code = Code()
    name = Words(40)
    manipulation = OneOf(TALENTS)
    text = Words(200, required=False)


class RogueRow(forms.Form):
    code = Code()
    name = Words(40)
    moves = phrases(wording.ROGUE_MOVES, "Where the tokens go", "gold forward 1; silver behind 2")
    left, left_advances = rogue_actions(), advances()
    right, right_advances = rogue_actions(), advances()


def _by_players(typed: dict[str, str]) -> dict[str, str]:
    """The board itself names its sides by how many play."""
    sides = {"1_3": box.SMALL, "4_5": box.LARGE}
    side = sides.get(fold(typed.get("side", "")).removesuffix("_players"))
    return typed | {"side": side} if side else typed


SPACES = Sheet(
    "board",
    SpaceRow,
    key=None,
    required=True,
    also=["spaces"],
    named_by=("side", "space"),
    tidy=_by_players,
)
STEPS = Sheet("tracks", StepRow, key=None, required=True, named_by=("track", "step"))
BOARDS = Sheet(
    "runner_boards",
    BoardRow,
    key="colour",
    required=True,
    also=["districts"],
    headings={"color": "colour"},
)
JOBS = Sheet(
    "jobs",
    JobRow,
    required=True,
    also=["job_cards"],
    headings={"reward": "rewards", "track_reward": "advances", "ongoing_ability": "ability"},
)
CONTRACTS = Sheet("contracts", ContractRow, required=True)
TILES = Sheet("tiles", TileRow, key=None, required=True, named_by=("paths",))
NETWORK = Sheet("network_cards", NetworkRow, required=True, also=["network"])
CHARACTERS = Sheet("characters", CharacterRow, required=True)
ROGUE_CARDS = Sheet("solo_cards", RogueRow, required=True, also=["ai_cards", "a_i_cards", "ai"])
ALL = [SPACES, STEPS, BOARDS, JOBS, CONTRACTS, TILES, NETWORK, CHARACTERS, ROGUE_CARDS]
