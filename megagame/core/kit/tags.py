import json
from functools import cache
from urllib.parse import urlencode

import segno
from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from megagame.core.kit import markup, words
from megagame.core.kit.registry import system_for
from megagame.core.models import Game

register = template.Library()
register.filter("signed", words.signed)
register.filter("count", words.count)
register.filter("listed", words.listed)
register.filter("as_json", json.dumps)
register.filter("markdown", markup.as_html)


@register.filter
def minutes(milliseconds: int) -> str:
    whole, seconds = divmod(-(-milliseconds // 1000), 60)
    return f"{whole}:{seconds:02}"


@register.filter
def qr(text: str) -> str:
    # Trying all eight masks takes seven times as long, and a random link gains nothing by it.
    code = segno.make(text, error="m", mask=2)
    return str(code.svg_data_uri(light="white", omitsize=True, border=3))


@register.simple_tag
@cache
def icon(name: str) -> str:
    sprite = static("vendor/lucide.svg")
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', sprite, name
    )


@register.simple_tag
def tap(command: str, /, **fields: object) -> str:
    """Makes a button or a form give a command. A form adds its own inputs to these fields."""
    return format_html('data-do="{}" data-with="{}"', command, json.dumps(fields))


@register.simple_tag
def opens(lookup: str, /, **query: object) -> str:
    """Makes a button open a lookup in the page's dialog."""
    return format_html('data-open="lookup/{}/?{}"', lookup, urlencode(query))


@register.filter
def which(game: Game) -> str:
    """What tells a game from another of its name."""
    made, rules = game.created, system_for(game).label
    when = f"made {made.day} {made:%b %Y, %H:%M} UTC"
    return when if rules == game.name else f"{rules}, {when}"
