"""Puts the whole game back to just after an entry, by running the journal backwards."""

from django.db.models import F, Sum

from megagame.core.models import Entry, Line
from megagame.core.recording import Change
from megagame.core.scene import Act
from megagame.core.undo import inverse


def rewind(act: Act, point: Entry) -> None:
    later = Entry.objects.filter(game=act.game, number__gt=point.number).order_by("number")
    # Each row once, as it first was and as it is now; and each entry's mark, as it first was.
    net: dict[str, Change] = {}
    undone_then: dict[str, bool] = {}
    for entry in later.iterator():
        undone_then.setdefault(entry.pk, True)
        for pk, undone in entry.flips.items():
            undone_then.setdefault(pk, not undone)
        for change in entry.changes:
            first = net.setdefault(change["id"], change)
            if first["before"] is not None and change["before"] is not None:
                first["before"] = change["before"] | first["before"]
            first["after"] = change["after"]
    changes = [
        each for each in net.values() if each["before"] is not None or each["after"] is not None
    ]

    moved = Line.objects.filter(entry__in=later).order_by().values_list("holder", "tracker")
    lines = [
        Line(
            holder_id=holder,
            tracker=tracker,
            before=0,
            after=total,
            reason=f"Everything since {point.opened} began",
        )
        for holder, tracker, total in moved.annotate(total=Sum(F("after") - F("before")))
    ]
    inverse.restore(act, _in_a_safe_order(changes), lines)

    now = dict(Entry.objects.filter(game=act.game).values_list("pk", "undone"))
    inverse.flip(act, {pk: undone for pk, undone in undone_then.items() if now[pk] != undone})
    act.set_time(point.time)


def _in_a_safe_order(changes: list[Change]) -> list[Change]:
    """Restored last to first, so that no unique value is ever held twice.

    Rows made since go first, and links that may have passed from one row to another are let go.
    """
    made = [each for each in changes if each["before"] is None]
    deleted = [each for each in changes if each["after"] is None]
    altered = [each for each in changes if None not in (each["before"], each["after"])]
    let_go = [
        Change(model=each["model"], id=each["id"], before={field.attname: None}, after={})
        for each in altered
        for field in inverse.model_of(each)._meta.fields
        if field.unique and field.null and field.attname in (each["before"] or ())
    ]
    return [*deleted, *altered, *let_go, *made]
