"""How a command is declared. `engine.give` is what runs one."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from inspect import getdoc
from types import ModuleType
from typing import Any

from rest_framework.serializers import Serializer

from megagame.core.kit.audiences import CONTROL_ONLY, Audience
from megagame.core.kit.errors import Forbidden, Malformed, Refused
from megagame.core.kit.fields import Field
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import listed
from megagame.core.models import Clock, GameRow, Seat

Gate = Callable[[Act], None]
Who = Audience | Callable[[Seat], bool]


@dataclass(frozen=True)
class Slow:
    """The part of a command that writes no row, and is done before its game is locked."""

    # Takes a scene and the command's fields.
    work: Callable[..., object]
    # If any of these has changed meanwhile, `act.worked` is None and the command starts afresh.
    reads: Sequence[type[GameRow]]

    def __call__(self, command: "Command") -> "Command":
        """It goes above `@command`."""
        return replace(command, slow=self)


@dataclass(frozen=True)
class Command:
    name: str
    # Takes the act and the cleaned fields; returns the line for Control's log.
    perform: Callable[..., str]
    fields: Mapping[str, Field]
    who: Who
    # Each raises Refused if the command makes no sense now, whatever its fields.
    when: Sequence[Gate]
    # Why it can't be undone, for the few that can't.
    final: str
    # For a command whose moment depends on its fields: whether any would be accepted now.
    offered: Callable[[Act], bool] | None
    slow: Slow | None = None

    @property
    def doc(self) -> str:
        return getdoc(self.perform) or ""

    @property
    def label(self) -> str:
        """The first sentence of its doc."""
        return re.split(r"\.(?:\s|$)", self.doc)[0] or self.name

    @cached_property
    def serializer(self) -> type[Serializer[Any]]:
        name = self.name.title().replace(".", "").replace("_", "")
        return type(name, (Serializer,), dict(self.fields))

    def with_fields(self, **fields: Field) -> "Command":
        """For a part, some of whose fields depend on the game."""
        return replace(self, fields={**self.fields, **fields})

    def check_seat(self, act: Act) -> None:
        if act.seat is None:
            return
        if not (self.who(act.seat) if callable(self.who) else act.viewer.within(self.who)):
            raise Forbidden("That isn't something your seat can do.")

    def check_moment(self, act: Act) -> None:
        if not act.overrules:
            unfinished(act)
        for gate in self.when:
            gate(act)

    def is_open(self, act: Act) -> bool:
        try:
            self.check_seat(act)
            self.check_moment(act)
        except (Forbidden, Refused):
            return False
        return self.offered is None or self.offered(act)

    def clean(self, act: Act, data: Mapping[str, Any]) -> dict[str, Any]:
        if unknown := sorted(data.keys() - self.fields.keys()):
            raise Malformed(f"{self.name} has no field {unknown[0][:40]!a}.")
        form = self.serializer(data=data, context={"act": act})
        if not form.is_valid():
            problems = {name: _first(errors) for name, errors in form.errors.items()}
            detail = " ".join(f"{name.capitalize()}: {text}" for name, text in problems.items())
            raise Malformed(detail, problems)
        return dict(form.validated_data)


def _first(errors: Any) -> str:
    """A list field's errors come keyed by position."""
    return _first(next(iter(errors.values()))) if isinstance(errors, dict) else str(errors[0])


def command(
    name: str,
    /,
    *,
    who: Who = CONTROL_ONLY,
    when: Sequence[Gate] = (),
    final: str = "",
    offered: Callable[[Act], bool] | None = None,
    **fields: Field,
) -> Callable[[Callable[..., str]], Command]:
    return lambda perform: Command(name, perform, fields, who, when, final, offered)


def by_name(*commands: Command) -> dict[str, Command]:
    return {each.name: each for each in commands}


def declared_in(*modules: ModuleType) -> dict[str, Command]:
    found = (thing for module in modules for thing in vars(module).values())
    return by_name(*(thing for thing in found if isinstance(thing, Command)))


def players(seat: Seat) -> bool:
    """For what is a player's own to do, and would mean nothing from Control's seat."""
    return not seat.is_control


def deadlines_only(seat: Seat) -> bool:
    return False


def unfinished(scene: Scene) -> None:
    if scene.clock.status == Clock.Status.FINISHED:
        raise Refused("The game is over.")


def clock_running(act: Act) -> None:
    if not act.clock.running and not act.any_time:
        raise Refused("The clock is stopped. Wait for Control to start it.")


def during(*phases: str) -> Gate:
    """Players must wait for one of these phases. Control need not."""

    def gate(act: Act) -> None:
        if act.clock.phase not in phases and not act.any_time:
            allowed = listed((act.system.phase(name).label for name in phases), "or")
            raise Refused(f"That is done in {allowed}, and this is {act.phase.label}.")

    return gate
