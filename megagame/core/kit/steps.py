"""The steps that open and close a phase, and what Control is told when one fails."""

from collections.abc import Callable, Iterable
from inspect import getdoc

from django.db import transaction

from megagame.core.kit.errors import Refused
from megagame.core.kit.scene import Act
from megagame.core.models import Stall
from megagame.core.transactions import UNUSABLE


class StepFailed(Refused):
    def __init__(self, step: Callable[[Act], None], error: Exception) -> None:
        self.step = name_of(step)
        self.why = f"A step in changing the phase fails: {in_words(step)} {explain(error)}"
        super().__init__(f"{self.why} Control can go on without it.")


def explain(error: Exception) -> str:
    said = str(error)[:200].rstrip(".")
    return f"{said}." if isinstance(error, Refused) else f"({type(error).__name__}: {said}.)"


def name_of(function: object) -> str:
    name = getattr(function, "__name__", type(function).__name__)
    return f"{function.__module__}.{name}"


def in_words(function: object) -> str:
    """What a step or a timer does, for Control: the first paragraph of its docstring."""
    doc = getdoc(function) or f"{name_of(function)}."
    return "“{}”".format(" ".join(doc.partition("\n\n")[0].split()))


def take_steps(act: Act, steps: Iterable[Callable[[Act], None]]) -> None:
    """A phase's opening or closing. A step that fails stops it, unless Control has said go on."""
    for step in steps:
        try:
            with transaction.atomic():
                step(act)
        except UNUSABLE:
            raise
        except Exception as error:
            passed = Stall.objects.filter(game=act.game, state=Stall.State.PASSED)
            if not passed.filter(step=name_of(step)).exists():
                raise StepFailed(step, error) from error
            act.forget()
            act.remark += f" This failed, and was left out: {in_words(step)}"
