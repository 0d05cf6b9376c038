from django import template

from megagame.core.panel import Data
from megagame.core.templatetags.game import tap
from runs.rules.tables import SUCCESS

register = template.Library()


@register.simple_tag
def move(name: str, run: Data, /, **fields: object) -> str:
    """A tap in a run, tied to the step that the page is showing."""
    return tap(f"run.{name}", run=run["id"], step=run["tick"], **fields)


@register.filter
def succeeds(face: int, roll: Data) -> bool:
    return bool(face >= roll.get("needs", SUCCESS))
