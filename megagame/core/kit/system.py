"""A rule system is one frozen value, named in `settings.RULE_SYSTEMS`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.utils.module_loading import import_string

from megagame.core.kit.audiences import Audience, Secrecy

if TYPE_CHECKING:
    from megagame.core.kit.bots import Bots
    from megagame.core.kit.command import Command
    from megagame.core.kit.panel import Look, Page
    from megagame.core.kit.part import Part
    from megagame.core.kit.scene import Act, Scene
    from megagame.core.models import Game, GameRow, Seat
    from megagame.decks.pack import CheckedPack
    from megagame.decks.sheet import Base, Cells, Sheet


@dataclass(frozen=True)
class Tracker:
    name: str
    label: str
    secrecy: Secrecy = Secrecy.OWNER
    # Control may push it below zero. Other trackers stop there.
    signed: bool = False
    # It only ever moves between holders, the bank being one, so it always sums to zero.
    currency: bool = False
    most: int = 9999
    # One-tap reasons that Control is offered.
    reasons: tuple[str, ...] = ()
    # It has a table of its own, and is left out of its holder's main one.
    aside: bool = False
    # What one is called, where the label is a plural.
    one: str = ""
    # While this switch is on, a change to a person's is also one to their team's.
    rolls_up: Setting | None = None

    def label_after(self, number: int) -> str:
        return self.one if self.one and abs(number) == 1 else self.label

    def counted(self, number: int) -> str:
        return f"{number} {self.label_after(number)}"


@dataclass(frozen=True)
class Setting:
    """A number that Control can change in mid-game. With `most=1` it is a switch."""

    name: str
    label: str
    default: int
    least: int = 0
    most: int = 1
    # What else follows when it is changed.
    changed: Callable[[Act], None] | None = None


@dataclass(frozen=True)
class Phase:
    name: str
    label: str
    # With none it is untimed, and game time stands still in it.
    minutes: Setting | None = None
    # Control is shown a step's docstring if it fails, so that says in plain words what happens.
    opening: Sequence[Callable[[Act], None]] = ()
    closing: Sequence[Callable[[Act], None]] = ()


@dataclass(frozen=True)
class Due:
    """A command that the game gives itself when game time reaches `at`."""

    at: int
    command: str
    fields: Mapping[str, Any] = field(default_factory=dict)


class Fault(str):
    """An invariant's sentence, with the rows that make it so.

    An undo that would cause it takes with it the later entries that changed those rows.
    """

    rows: tuple[str, ...]

    def __new__(cls, text: str, *rows: GameRow | str) -> Fault:
        fault = super().__new__(cls, text)
        fault.rows = tuple(row if isinstance(row, str) else row.pk for row in rows)
        return fault


@dataclass(frozen=True)
class Told:
    """One thing that an undo does, and who is told it after."""

    text: str
    to: Sequence[Seat] = ()
    # It is instead something that has been seen, and that the undo can't take back.
    secret: bool = False


@dataclass(frozen=True)
class Concern:
    """Something that needs Control's attention, with what to tell those that it waits on."""

    key: str
    text: str
    seats: Sequence[Seat] = ()
    nudge: str = ""
    grave: bool = False

    @property
    def label(self) -> str:
        return self.text


@dataclass(frozen=True)
class Wait:
    """A move that the game is waiting for. Those in its audience get a banner and a sound."""

    audience: Audience
    text: str
    # Where the move is made: "TAB", "TAB/ELEMENT" or "lookup/NAME/?QUERY".
    link: str
    # Each new one sounds. It is sent to the page, so it may count nothing that is secret.
    key: str


@dataclass(frozen=True)
class Sandbox:
    """A small game of its own, for trying one row of these sheets."""

    sheets: Sequence[str]
    # Its pack, from the real game's, the sheet and the row.
    pack: Callable[[Base, str, Cells], Base]
    # What Control does to bring the row into play: each command, and its fields.
    opening: Callable[[Scene], Iterable[tuple[str, Mapping[str, Any]]]]


@dataclass(frozen=True)
class System:
    label: str
    credit: str
    roles: Mapping[str, str]
    trackers: Sequence[Tracker]
    phases: Sequence[Phase]
    settings: Sequence[Setting]
    commands: Mapping[str, Command]
    page_for: Callable[[str], Page]
    projector: Page
    sheets: Sequence[Sheet]
    set_up: Callable[[Act, CheckedPack], None]
    # Each reports what is wrong with a pack's rows, with no game and perhaps only some sheets.
    checks: Sequence[Callable[[System, CheckedPack], None]] = ()
    # Whom Control may announce as, besides itself: as players read it, and as Control does.
    voices: Mapping[str, str] = field(default_factory=dict)
    # Its page of the docs, which players are shown before the game starts.
    rules: str = ""
    # And the one that says what its sheets' columns mean.
    pack_guide: str = "packs.md"
    # What one round of its phases is called.
    turn_label: str = "Turn"
    # Where play changes the pack's own rows: those rows now, to be edited, exported and cloned.
    as_played: Callable[[Scene], Base] | None = None
    # Control's lookups that are for printing, by name, with their labels.
    printouts: Mapping[str, str] = field(default_factory=dict)
    # And those for when things go wrong.
    rescue: Mapping[str, str] = field(default_factory=dict)
    # Templates of forms, which Control is offered about a player's seat.
    seat_forms: Sequence[str] = ()
    # Static files, for its pages and its cards.
    styles: Sequence[str] = ()
    # Those that `assemble` made it from.
    parts: Sequence[Part] = ()
    # The kinds of holder that have a table of numbers, in order, with their headings.
    holder_kinds: Mapping[str, str] = field(default_factory=dict)
    # Kinds of holder whose numbers are not keyed in from paper.
    minor_holders: Sequence[str] = ()
    concerns: Sequence[Callable[[Scene], Iterable[Concern]]] = ()
    # Most pressing first. Each is told of no viewer, and must watch what it reads.
    waits: Sequence[Callable[[Look], Iterable[Wait]]] = ()
    # Puts into words a row as it is and as an undo would leave it.
    narrate: Callable[[GameRow | None, GameRow | None], Iterable[Told]] = lambda now, then: ()
    bots: Bots | None = None
    sandbox: Sandbox | None = None
    timers: Sequence[Callable[[Scene], Iterable[Due]]] = ()
    # Each yields a sentence for everything that is wrong. An undo must add none.
    invariants: Sequence[Callable[[Scene], Iterable[str]]] = ()
    # After an undo, these give back time to decisions whose deadline has passed.
    rearm: Sequence[Callable[[Act], None]] = ()

    def moment(self, turn: int, phase: str) -> str:
        return f"{self.phase(phase).label} of {self.turn_label.lower()} {turn}"

    def tracker(self, name: str) -> Tracker:
        return next(tracker for tracker in self.trackers if tracker.name == name)

    def setting(self, name: str) -> Setting:
        return next(setting for setting in self.settings if setting.name == name)

    def phase(self, name: str) -> Phase:
        return next(phase for phase in self.phases if phase.name == name)


@cache
def system_named(name: str) -> System:
    system: System = import_string(settings.RULE_SYSTEMS[name])
    return system


def system_for(game: Game) -> System:
    return system_named(game.system)


def all_systems() -> dict[str, System]:
    return {name: system_named(name) for name in settings.RULE_SYSTEMS}
