"""Control's view of the journal."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Max, Q

from megagame.core.kit.panel import Data, Look, panel, seats
from megagame.core.models import Entry, Team

PAGE = 50
RECENT = 8
SHOWN = ("id", "number", "command", "at", "turn", "phase", "summary", "undone", "seat", "by")


def giver(look: Look, seat_id: str | None, by_id: str | None) -> str:
    cast = seats(look)
    name = str(cast.get(seat_id or "", "The game"))
    return f"{cast.get(by_id)}, for {name}" if by_id else name


def _entries(look: Look, rows: Iterable[tuple[Any, ...]]) -> list[Data]:
    """Each row has the `SHOWN` fields. The rest of an entry can be large."""
    cast = seats(look)
    entries = [dict(zip(SHOWN, row, strict=True)) for row in rows]
    for entry in entries:
        seat = cast.get(entry.pop("seat"))
        entry["by"] = giver(look, seat.pk if seat else None, entry["by"])
        entry["colour"] = seat.colour if seat else ""
        entry["turn_label"] = look.scene.system.turn_label
        entry["phase"] = look.scene.system.phase(entry["phase"]).label
    return sorted(entries, key=lambda entry: -entry["number"])


@panel("core/recent")
def recent(look: Look) -> Data:
    look.watch(Entry)
    latest = look.game.entries
    rows = Entry.objects.filter(game=look.game, number__gt=latest - RECENT).values_list(*SHOWN)
    return {"entries": _entries(look, rows)}


@panel("core/last_entry")
def last_entry(look: Look) -> Data:
    """How much Control has seen. It is on no tab, since those that are out of view fall behind."""
    look.watch(Entry)
    return {"number": look.game.entries}


@panel("core/log_filters")
def log_filters(look: Look) -> Data:
    reached = Entry.objects.filter(game=look.game).aggregate(turn=Max("turn"))["turn"]
    return {
        "kinds": sorted({name.partition(".")[0] for name in look.scene.system.commands}),
        "teams": list(Team.objects.filter(game=look.game).values("id", "name")),
        "turn_label": look.scene.system.turn_label,
        # After a step back, the log goes further than the clock.
        "turns": list(range(1, max(look.clock.turn, reached) + 1)),
    }


@panel("core/log")
def log(look: Look) -> Data:
    """Filtered by `text`, `kind`, `team` and `turn`; `before` is an entry number, for paging."""
    rows, query = Entry.objects.filter(game=look.game), look.query
    for word in query.get("text", "").split()[:8]:
        rows = rows.filter(Q(summary__icontains=word) | Q(seat__name__icontains=word))
    if kind := query.get("kind"):
        rows = rows.filter(command__startswith=f"{kind}.")
    if team := Team.objects.filter(game=look.game, pk=query.get("team")).first():
        moved = Entry.objects.filter(lines__holder__team=team)
        rows = rows.filter(Q(seat__team=team) | Q(pk__in=moved) | Q(summary__contains=team.name))
    for name, lookup in (("turn", "turn"), ("before", "number__lt")):
        if (number := query.get(name, "")).isdecimal():
            rows = rows.filter(**{lookup: int(number)})
    entries = _entries(look, rows.values_list(*SHOWN)[: PAGE + 1])
    return {
        "entries": entries[:PAGE],
        "older": entries[PAGE - 1]["number"] if len(entries) > PAGE else None,
        "paged": bool(query.get("before")),
    }
