"""Control's view of the journal."""

from django.db.models import Q, QuerySet

from megagame.core.models import Entry, Team
from megagame.core.panel import Data, Look, panel, seats

PAGE = 50
RECENT = 8


def _entries(look: Look, rows: QuerySet[Entry], most: int) -> list[Data]:
    system, cast = look.scene.system, seats(look)

    def giver(entry: Entry) -> str:
        name = str(cast.get(entry.seat_id or "", "The game"))
        return f"{cast.get(entry.by_id)}, for {name}" if entry.by_id else name

    rows = rows.filter(game=look.game).defer("changes", "topics", "flips", "rolls")
    return [
        {
            "id": entry.pk,
            "number": entry.number,
            "command": entry.command,
            "at": entry.at,
            "turn": entry.turn,
            "phase": system.phase(entry.phase).label,
            "by": giver(entry),
            "colour": cast[entry.seat_id].colour if entry.seat_id in cast else "",
            "summary": entry.summary,
            "undone": entry.undone,
        }
        for entry in rows[:most]
    ]


@panel("core/recent")
def recent(look: Look) -> Data:
    look.watch(Entry)
    return {"entries": _entries(look, Entry.objects.all(), RECENT), "latest": look.game.entries}


@panel("core/log_filters")
def log_filters(look: Look) -> Data:
    return {
        "kinds": sorted({name.partition(".")[0] for name in look.scene.system.commands}),
        "teams": list(Team.objects.filter(game=look.game).values("id", "name")),
        "turns": list(range(1, look.clock.turn + 1)),
    }


@panel("core/log")
def log(look: Look) -> Data:
    """Filtered by `text`, `kind`, `team` and `turn`; `before` is an entry number, for paging."""
    rows, query = Entry.objects.all(), look.query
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
    entries = _entries(look, rows, PAGE + 1)
    return {
        "entries": entries[:PAGE],
        "older": entries[PAGE - 1]["number"] if len(entries) > PAGE else None,
        "paged": bool(query.get("before")),
    }
