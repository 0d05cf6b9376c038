"""Taking a row out of a game that hasn't started, as if it had never been there."""

from django.db.models import ManyToOneRel

from megagame.core.kit import ledger
from megagame.core.kit.scene import Act
from megagame.core.models import GameRow, Holder


def wipe(act: Act, row: GameRow) -> None:
    """What can't do without it goes too, and what can forgets it. Its money goes to the bank."""
    if not type(row).objects.filter(pk=row.pk).exists():
        return
    if isinstance(row, Holder):
        for name in ledger.values([row.pk]).get(row.pk, {}):
            ledger.close_balance(act, row, act.system.tracker(name), "Removed from the game")
    for link in row._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and issubclass(model := link.field.model, GameRow):
            linked = model.objects.filter(**{link.field.name: row}).order_by("pk")
            for each in list(linked):
                if link.field.null:
                    each.change(**{link.field.name: None})
                else:
                    wipe(act, each)
    row.delete()
