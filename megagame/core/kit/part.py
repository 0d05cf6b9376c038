"""A part is a feature that a rule system is made of. Its own rules are one too."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

from django.core.exceptions import ImproperlyConfigured

from megagame.core.kit.audiences import Viewer
from megagame.core.kit.command import Command
from megagame.core.kit.errors import Refused
from megagame.core.kit.panel import Look, Opener, Page, Panel, Switched
from megagame.core.kit.registry import system_for
from megagame.core.kit.rooms import Room
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Concern, Due, Phase, Setting, System, Told, Wait
from megagame.core.models import Game, GameRow
from megagame.decks.pack import CheckedPack
from megagame.decks.sheet import Base, Sheet, widened

Step = Callable[[Act], None]
EVERY_PHASE = "*"


@dataclass(kw_only=True, eq=False)
class Part:
    """What it adds to a `System`, whose fields of the same names say what each is for.

    A part that is told about the game is a subclass: its own fields are what it is told, and it
    fills in these from them.
    """

    commands: Mapping[str, Command] = field(default_factory=dict)
    settings: Sequence[Setting] = ()
    sheets: Sequence[Sheet] = ()
    # Those of its sheets that are decks, each with its kind of card. `Cards` sees to removals.
    decks: Mapping[Sheet, str] = field(default_factory=dict)
    holder_kinds: Mapping[str, str] = field(default_factory=dict)
    checks: Sequence[Callable[[System, CheckedPack], None]] = ()
    set_up: Sequence[Callable[[Act, CheckedPack], None]] = ()
    # By phase, or for EVERY_PHASE. They come after the phase's own steps.
    opening: Mapping[str, Sequence[Step]] = field(default_factory=dict)
    closing: Mapping[str, Sequence[Step]] = field(default_factory=dict)
    ending: Sequence[Step] = ()
    timers: Sequence[Callable[[Scene], Iterable[Due]]] = ()
    rearm: Sequence[Step] = ()
    invariants: Sequence[Callable[[Scene], Iterable[str]]] = ()
    narrate: Sequence[Callable[[GameRow | None, GameRow | None], Iterable[Told]]] = ()
    concerns: Sequence[Callable[[Scene], Iterable[Concern]]] = ()
    waits: Sequence[Callable[[Look], Iterable[Wait]]] = ()
    rooms: Sequence[Callable[[Look], Iterable[Room]]] = ()
    # These are added to the seats' pages. Which tab each other panel goes on is the system's say.
    pinned: Sequence[Panel] = ()
    player_banners: Sequence[Panel] = ()
    player_lookups: Sequence[Panel] = ()
    control_lookups: Sequence[Panel] = ()
    # How players start something of this part's. `Inbox.voice` shows them all.
    openers: Sequence[Opener] = ()
    printouts: Mapping[str, str] = field(default_factory=dict)
    rescue: Mapping[str, str] = field(default_factory=dict)
    seat_forms: Sequence[str] = ()
    styles: Sequence[str] = ()

    # The other parts that it can't do without, and those of them that must come after it.
    needs: ClassVar[Sequence[type["Part"]]] = ()
    precedes: ClassVar[Sequence[type["Part"]]] = ()

    @classmethod
    def of(cls, where: Scene | Look | Game | System) -> Self:
        """This part, as that game's rules have it."""
        game = where.game if isinstance(where, Scene | Look) else where
        system = system_for(game) if isinstance(game, Game) else game
        for part in system.parts:
            if isinstance(part, cls):
                return part
        raise LookupError(
            f"{system.label} needs the part in {cls.__module__.removesuffix('.terms')}."
        )


P = TypeVar("P", bound=Part)


def switched(part: P, switch: Setting) -> P:
    """The part, working only while this house rule is on. Do the same to its panels on tabs."""

    def is_on(scene: Scene) -> int:
        return scene.setting(switch)

    def gate(act: Act) -> None:
        if not is_on(act):
            raise Refused(f"“{switch.label}” is switched off in this game.")

    part.commands = {it.name: replace(it, when=[gate, *it.when]) for it in part.commands.values()}
    part.settings = [switch, *(replace(each, under=switch) for each in part.settings)]
    part.openers = [each._replace(switch=switch) for each in part.openers]
    part.player_lookups = [Switched.of(each, is_on) for each in part.player_lookups]
    return part


def _check(parts: Sequence[Part]) -> None:
    for place, part in enumerate(parts):
        name = type(part).__name__
        for kind in part.needs:
            if not any(isinstance(each, kind) for each in parts):
                raise ImproperlyConfigured(f"{name} needs the {kind.__name__} part.")
        for kind in part.precedes:
            if any(isinstance(each, kind) for each in parts[:place]):
                raise ImproperlyConfigured(f"List {name} before {kind.__name__}.")


def assemble(
    parts: Sequence[Part],
    *,
    phases: Sequence[Phase],
    page_for: Callable[[str], Page],
    rows: Base | None = None,
    **own: Any,
) -> System:
    """The parts take their turns in this order. `own` is the rest of the system's fields.

    `rows` are those that shape it, for the sheets whose columns depend on them.
    """
    _check(parts)

    def listed(name: str) -> tuple[Any, ...]:
        return tuple(each for part in parts for each in getattr(part, name))

    def named(name: str) -> dict[str, Any]:
        return {key: each for part in parts for key, each in getattr(part, name).items()}

    def with_steps(phase: Phase) -> Phase:
        names = (phase.name, EVERY_PHASE)
        opening = (step for part in parts for it in names for step in part.opening.get(it, ()))
        closing = (step for part in parts for it in names for step in part.closing.get(it, ()))
        return replace(
            phase, opening=[*phase.opening, *opening], closing=[*phase.closing, *closing]
        )

    @cache
    def whole_page(role: str) -> Page:
        """Of two panels with one name, the page has its own, or else the later part's."""
        page, viewer = page_for(role), Viewer(role)
        offered = listed("control_lookups" if viewer.is_control else "player_lookups")
        lookups = (each for each in offered if viewer.within(each.audience))
        return replace(
            page,
            pinned=[*{each.name: each for each in (*listed("pinned"), *page.pinned)}.values()],
            banners=[*(() if viewer.is_control else listed("player_banners")), *page.banners],
            lookups=[*{each.name: each for each in (*lookups, *page.lookups)}.values()],
        )

    def set_up(act: Act, pack: CheckedPack) -> None:
        for load in listed("set_up"):
            load(act, pack)

    narrators = listed("narrate")
    lists = "sheets checks ending timers rearm invariants concerns waits rooms seat_forms styles"
    merged: dict[str, Any] = {name: listed(name) for name in lists.split()}
    merged |= {name: named(name) for name in ("commands", "printouts", "rescue")}
    merged["sheets"] = widened(merged["sheets"], rows or {})
    headings = own.pop("holder_kinds", {})
    # In the system's own order, and with its own headings.
    merged["holder_kinds"] = headings | named("holder_kinds") | headings
    return System(
        parts=parts,
        phases=[with_steps(each) for each in phases],
        settings=(*(each.minutes for each in phases if each.minutes), *listed("settings")),
        page_for=whole_page,
        set_up=set_up,
        narrate=lambda now, then: [told for each in narrators for told in each(now, then)],
        **merged,
        **own,
    )
