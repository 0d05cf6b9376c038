from django import template
from django.utils.html import format_html

from megagame.core.kit.panel import Data
from megagame.core.kit.tags import tap
from runs.rules.tables import SUCCESS

register = template.Library()


@register.simple_tag
def move(name: str, run: Data, /, **fields: object) -> str:
    """A tap in a run, tied to the step that the page is showing.

    It has an id of its own, so that a push never turns one move's button into another's.
    """
    own_id = "-".join(map(str, (name, run["stage"], *fields.values())))
    attributes = tap(f"run.{name}", run=run["id"], step=run["tick"], **fields)
    return format_html('id="{}" {}', own_id, attributes)


@register.filter
def succeeds(face: int, roll: Data | None = None) -> bool:
    return bool(face >= (roll or {}).get("needs", SUCCESS))
