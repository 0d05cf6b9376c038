"""A rule system is one frozen value, named in `settings.RULE_SYSTEMS`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from decimal import Decimal
from typing import TYPE_CHECKING, Any, TypeVar

from megagame.core.kit.audiences import Audience, Secrecy
from megagame.core.kit.errors import Malformed
from megagame.core.kit.words import count, signed

if TYPE_CHECKING:
    from megagame.core.kit.bots import Bots
    from megagame.core.kit.command import Command
    from megagame.core.kit.panel import Look, Page
    from megagame.core.kit.part import Part
    from megagame.core.kit.rooms import Room
    from megagame.core.kit.scene import Act, Scene
    from megagame.core.models import GameRow, Holder, Seat
    from megagame.decks.pack import CheckedPack
    from megagame.decks.sheet import Base, Cells, Sheet

# As a tracker's `most`, or less than 0 as its `least`, this stands for no bound.
UNBOUNDED = 10**9

Named = TypeVar("Named", "Tracker", "Setting", "Phase")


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

    # Its own floor. With one, it stops there and at `most`, whoever holds it and whatever it is.
    least: int | None = None
    # The ledger counts in units of its last decimal place, and so do `least` and `most`.
    decimals: int = 0
    # What each whole number is called, from `least` up.
    levels: tuple[str, ...] = ()
    # With one it is in no ledger: the system's `derived` works it out.
    formula: str = ""

    @property
    def is_bottomless(self) -> bool:
        return self.least == -UNBOUNDED

    def units(self, amount: int | Decimal) -> int:
        if (scaled := amount * 10**self.decimals) != int(scaled):
            places = count(self.decimals, "decimal place") if self.decimals else "no decimals"
            raise Malformed(f"{self.label} has {places}.")
        return int(scaled)

    def exact(self, units: int) -> Decimal:
        return Decimal(units).scaleb(-self.decimals)

    def shown(self, units: int) -> float:
        return units / 10**self.decimals if self.decimals else units

    def level(self, units: int) -> str:
        place = units - (self.least or 0)
        return self.levels[place] if 0 <= place < len(self.levels) else ""

    def said(self, units: int) -> str:
        return self.level(units) or str(self.shown(units))

    def label_after(self, units: int) -> str:
        return self.one if self.one and abs(units) == 1 else self.label

    def counted(self, units: int) -> str:
        return f"{self.shown(units)} {self.label_after(units)}"

    def moved(self, units: int) -> str:
        return f"{self.label} {signed(self.shown(units))}"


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
    # The switch without which it does nothing.
    under: Setting | None = None


@dataclass(frozen=True)
class Phase:
    name: str
    label: str
    # With none it is untimed, and game time stands still in it.
    minutes: Setting | None = None
    # Control is shown a step's docstring if it fails, so that says in plain words what happens.
    opening: Sequence[Callable[[Act], None]] = ()
    closing: Sequence[Callable[[Act], None]] = ()
    # The turns that have it, if not all do. Two phases may share a name if they share no turn.
    turns: Container[int] | None = None
    # Only Control sees how long is left.
    hides_time: bool = False
    # On the calendar, instead of minutes: when it is to end, asked just before it opens.
    deadline: Callable[[Scene], datetime] | None = None
    # Game time runs in it though it is untimed, so timers and bots do too.
    ticks: bool = False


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
class Shaping:
    """For rules that a pack defines. Each seat's page must list the same panels in every shape."""

    sheets: Sequence[str]
    # From those sheets' rows, which may not make sense: the system's `checks` say why not.
    build: Callable[[Base], System]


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
    # Given a sheet's name, it may leave out the others.
    as_played: Callable[[Scene, str], Base] | None = None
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
    # Its own channels on a Discord server, besides the kernel's.
    rooms: Sequence[Callable[[Look], Iterable[Room]]] = ()
    # Puts into words a row as it is and as an undo would leave it.
    narrate: Callable[[GameRow | None, GameRow | None], Iterable[Told]] = lambda now, then: ()
    bots: Bots | None = None
    sandbox: Sandbox | None = None
    timers: Sequence[Callable[[Scene], Iterable[Due]]] = ()
    # Each yields a sentence for everything that is wrong. An undo must add none.
    invariants: Sequence[Callable[[Scene], Iterable[str]]] = ()
    # After an undo, these give back time to decisions whose deadline has passed.
    rearm: Sequence[Callable[[Act], None]] = ()

    # Steps taken as the game finishes, after its last phase's.
    ending: Sequence[Callable[[Act], None]] = ()
    # The game finishes by itself after this turn, unless it is 0.
    last_turn: Setting | None = None
    shaping: Shaping | None = None
    # With one, its deadlines are dates: they fall due through an outage, and it is backed up daily.
    time_zone: Callable[[Scene], tzinfo] | None = None
    # Where it has several demo packs: by the name of each one's folder, its title.
    demos: Mapping[str, str] = field(default_factory=dict)
    # By demo, a few words for whoever is choosing one.
    pitches: Mapping[str, str] = field(default_factory=dict)
    # Whether the demo supplies the sheets that an upload lacks.
    demo_fills_in: bool = True
    # Who sees a holder's number, where its tracker's `secrecy` is too simple to say.
    seen_by: Callable[[Look, Holder, Tracker], Audience] | None = None
    # By holder and tracker, the numbers that have a formula. None is one that fails.
    derived: Callable[[Look], Mapping[str, Mapping[str, int | None]]] = lambda look: {}
    # Whether a seat with numbers of its own spends its team's too.
    shared_purses: bool = False
    # The parts of a seat's briefing that are folded away, and left out of e-mail.
    secrets_of: Callable[[Seat], Sequence[str]] = lambda seat: ()
    # The ids of the pictures that the projector may show.
    public_pictures: Collection[str] = ()
    # Whoever holds Control may be a player too, so Control is given no way into a player's seat:
    # not its link, its page or a backup. Players take their own seats, at the table's address.
    host_plays: bool = False

    def moment(self, turn: int, phase: str) -> str:
        which = f"{self.turn_label.lower()} {turn}"
        return which if (it := self.phase(phase)).ticks else f"{it.label} of {which}"

    def phases_in(self, turn: int) -> list[Phase]:
        return [each for each in self.phases if each.turns is None or turn in each.turns]

    # The log and the ledger outlive whatever an undo or a correction takes out of the rules.

    def tracker(self, name: str) -> Tracker:
        return _named(self.trackers, name) or Tracker(name, _label(name))

    def setting(self, name: str) -> Setting:
        return _named(self.settings, name) or Setting(name, _label(name), 0)

    def phase(self, name: str, turn: int = 0) -> Phase:
        found = _named(self.phases_in(turn), name) or _named(self.phases, name)
        return found or Phase(name, _label(name))


def _named(things: Iterable[Named], name: str) -> Named | None:
    return next((each for each in things if each.name == name), None)


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()
