"""The one way out. Pages, the API and sockets get what panels list, and nothing else."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from django.db.models import Model
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from megagame.core.kit.audiences import CONTROL_ONLY, Audience, Per, Viewer
from megagame.core.kit.scene import Scene
from megagame.core.kit.system import Setting, Tracker
from megagame.core.models import Balance, Clock, HouseRule, Seat, Source, Team
from megagame.core.models.recording import topic

# Plain JSON values, never rows: a template can't wander from a field to a secret.
Data = dict[str, Any]
T = TypeVar("T")
P = ParamSpec("P")

# Nearly every panel reads these, and they seldom change.
ALWAYS_WATCHED = frozenset(map(topic, (HouseRule, Seat, Source, Team)))


class Look:
    """One viewer's look at a game, while a panel is being built."""

    def __init__(self, scene: Scene, viewer: Viewer, query: Mapping[str, str]) -> None:
        self.scene = scene
        self.game = scene.game
        self.viewer = viewer
        self.query = query
        self.topics = set(ALWAYS_WATCHED)

    @property
    def clock(self) -> Clock:
        return self.scene.clock

    @property
    def seat(self) -> Seat:
        assert self.viewer.seat_id, "Only a panel with per=Per.SEAT knows its seat."
        return seats(self)[self.viewer.seat_id]

    def aside(self) -> "Look":
        """For reading something wide, of which the caller follows only a part."""
        return Look(self.scene, self.viewer, {})

    def through(self, build: "Callable[..., T]", *args: object) -> T:
        reads = self.scene.clock_reads
        built = build(self, *args)
        if self.scene.clock_reads > reads:
            self.watch(Clock)
        return built

    def watch(self, *models: type[Model]) -> None:
        """Build again when anything in these tables changes."""
        self.topics.update(map(topic, models))

    def follow(self, model: type[Model], *ids: str | None) -> None:
        """Build again when a row changes that has one of these ids, or links to one."""
        self.topics.update(topic(model, pk) for pk in ids if pk)

    def follow_numbers(self, holder_id: str | None, *trackers: Tracker) -> None:
        self.follow(Balance, *(f"{holder_id}/{each.name}" for each in trackers))


def shared(read: Callable[Concatenate[Look, P], T]) -> Callable[Concatenate[Look, P], T]:
    """Read once for every panel, until what it watches changes. Callers mustn't alter the result.

    It is told nothing of the viewer, so whatever is secret must be filtered afterwards.
    """

    @wraps(read)
    def once(look: Look, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key, kept = (read, args, *kwargs.items()), look.scene.shared
        if key not in kept:
            own = Look(look.scene, Viewer(), {})
            kept.keep(key, own.through(partial(read, **kwargs), *args), own.topics)
        found: T = kept[key][0]
        look.topics.update(kept[key][1])
        return found

    return once


@shared
def seats(look: Look) -> dict[str, Seat]:
    cast = Seat.objects.filter(game=look.game).select_related("team", "purse")
    return {each.pk: each for each in cast}


@dataclass(frozen=True)
class Panel:
    path: str
    build: Callable[[Look], Data]
    audience: Audience
    per: Per
    # It is drawn only while its tab is open, and its query is that of the page's finder.
    large: bool = False

    @cached_property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def data(self, scene: Scene, viewer: Viewer, query: Mapping[str, str] | None = None) -> Data:
        return self.build(self.look(scene, viewer, query))

    def render(self, scene: Scene, viewer: Viewer, query: Mapping[str, str] | None = None) -> str:
        return self.draw(self.data(scene, viewer, query))

    def draw(self, data: Data) -> str:
        return SafeString(render_to_string(f"{self.path}.html", data).strip())

    def look(self, scene: Scene, viewer: Viewer, query: Mapping[str, str] | None) -> Look:
        if not viewer.within(self.audience):
            raise PermissionError(f"{viewer} is not in the audience of {self.name}.")
        return Look(scene, viewer.narrowed(self.per), query or {})


@dataclass(frozen=True)
class Switched(Panel):
    """Blank in a game that does without it. It keeps its place, as that may change in play."""

    @classmethod
    def of(cls, plain: Panel, wanted: Callable[[Scene], object]) -> "Switched":
        def build(look: Look) -> Data:
            return plain.build(look) if wanted(look.scene) else {"off": True}

        return cls(plain.path, build, plain.audience, plain.per, plain.large)

    def draw(self, data: Data) -> str:
        return "" if data.get("off") else super().draw(data)


def panel(
    path: str, audience: Audience = CONTROL_ONLY, per: Per = Per.GAME, large: bool = False
) -> Callable[[Callable[[Look], Data]], Panel]:
    """Declare a panel. `path` is its template's, and ends in its name."""
    return lambda build: Panel(path, build, audience, per, large)


def still(path: str, audience: Audience) -> Panel:
    """A panel that shows nothing of the game."""
    return Panel(path, lambda look: {}, audience, Per.GAME)


@dataclass(frozen=True)
class Tab:
    slug: str
    label: str
    icon: str
    panels: Sequence[Panel]


class Opener(NamedTuple):
    """A button that opens a lookup."""

    lookup: Panel
    label: str
    icon: str
    switch: Setting | None = None


@dataclass(frozen=True)
class Page:
    template: str
    # Its template says where each of these goes.
    pinned: Sequence[Panel]
    tabs: Sequence[Tab] = ()
    # Fetched with a query when asked for, rather than pushed.
    lookups: Sequence[Panel] = ()
    # Its part of the docs.
    guide: str = ""
    # These float over whichever tab is open.
    banners: Sequence[Panel] = ()

    def panels(self, viewer: Viewer) -> list[Panel]:
        on_tabs = (each for tab in self.tabs for each in tab.panels)
        live = [*self.pinned, *self.banners, *on_tabs]
        return [each for each in live if viewer.within(each.audience)]

    def lookup(self, viewer: Viewer, name: str) -> Panel | None:
        allowed = (each for each in self.lookups if viewer.within(each.audience))
        return next((each for each in allowed if each.name == name), None)
