"""The one table of what has changed in stored games. A data migration and `restore` both apply it.

App labels, model labels and command names are data: they are in journals and backups. To rename
one, add an `Upgrade`, and a migration that calls `upgrade` and depends on the last one that did.
A label is never used again. Those of `decks` are never renamed, since organisers keep them in
library fixtures of their own.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Func, JSONField, TextField, Value
from django.db.models.functions import Cast, Replace

from megagame.core.journal.upgrades.zeroed_numbers import mend_zeroed_numbers, rows_of


class Upgrade(NamedTuple):
    # The first backup format to have it.
    format: int
    # By old model label, the new.
    renamed: Mapping[str, str]
    # Each takes an app registry, which may be a migration's, and a game's id.
    mends: Sequence[Callable[[Any, str], None]]


def mark_views_and_revocations(apps: Any, game_id: str) -> None:
    """These were once read from an entry's command and topics."""
    log = rows_of(apps, "Entry").filter(game=game_id)
    log.filter(command__in=("seat.reissue", "seat.recast", "game.reset")).update(revokes=True)
    marked = log.filter(command__in=("seat.view", "game.restore"))
    for pk, command, topics in list(marked.values_list("pk", "command", "topics")):
        for table, _, about in (each.partition(":") for each in topics):
            if about and (command, table) == ("seat.view", "core.entry"):
                log.filter(pk=pk).update(viewed=about)
            elif (command, table, about) == ("game.restore", "core.pass", game_id):
                log.filter(pk=pk).update(revokes=True)


UPGRADES = (
    Upgrade(
        2,
        renamed={
            "running_hot.offer": "world.offer",
            "running_hot.request": "world.request",
            "world.sheet": "world.turnsheet",
        },
        mends=(mend_zeroed_numbers, mark_views_and_revocations),
    ),
)
FORMAT = UPGRADES[-1].format


def label_now(label: str) -> str:
    for each in UPGRADES:
        label = each.renamed.get(label, label)
    return label


def upgrade(apps: Any, game_id: str, since: int, to: int = FORMAT) -> None:
    """Bring a game's rows, already in today's tables, from one format to a later."""
    for each in UPGRADES:
        if since < each.format <= to:
            _rename_in_journal(apps, game_id, each.renamed)
            for mend in each.mends:
                mend(apps, game_id)


def _rename_in_journal(apps: Any, game_id: str, renamed: Mapping[str, str]) -> None:
    """The database rewrites the JSON as text. Built, one large entry could take a gigabyte.

    Nothing that a player typed can match, since its quotation marks are escaped.
    """
    log = rows_of(apps, "Entry").filter(game=game_id).alias(watched=Cast("topics", TextField()))
    for old, new in renamed.items():
        # Every table that an entry changed is among its topics, which are far shorter.
        log.filter(watched__contains=f'"{old}').update(
            changes=_replaced("changes", {f'"model": "{old}"': f'"model": "{new}"'}),
            topics=_replaced("topics", {f'"{old}"': f'"{new}"', f'"{old}:': f'"{new}:'}),
        )


def _replaced(column: str, pieces: Mapping[str, str]) -> Func:
    text: Func = Cast(column, TextField())
    for old, new in pieces.items():
        text = Replace(text, Value(old), Value(new), output_field=TextField())
    return Cast(text, JSONField())
