"""Packs and decks that are kept outside any game."""

from itertools import count
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import slugify

from megagame.core.kit.registry import all_systems
from megagame.core.packs import sources
from megagame.decks import models
from megagame.decks.files import Papers
from megagame.decks.sheet import Base


def of(organiser: User) -> QuerySet[models.Pack]:
    packs = models.Pack.objects.all()
    return packs if organiser.is_superuser else packs.filter(owner=organiser.username)


class Kept(NamedTuple):
    pack: models.Pack
    # What had its name until now, under a new one.
    earlier: models.Pack | None = None


def _owner(organiser: User | None) -> str:
    return organiser.username if organiser and not organiser.is_superuser else ""


def _id_for(name: str, organiser: User | None, suffix: str = "") -> str:
    slug = (slugify(name, allow_unicode=True)[:80] or "pack") + suffix
    return f"{slug}--{organiser.pk}" if organiser and _owner(organiser) else slug


def in_the_way(name: str, rows: Base, organiser: User | None = None) -> models.Pack | None:
    """A different pack that this organiser keeps under this name, or one spelt much like it."""
    found = models.Pack.objects.filter(pk=_id_for(name, organiser)).first()
    return found if found and found.sheets != rows else None


@transaction.atomic
def keep(name: str, rows: Base, organiser: User | None = None, replace: bool = False) -> Kept:
    """It takes the name. A pack that had it is kept under another, unless it is to be replaced."""
    earlier = None if replace else in_the_way(name, rows, organiser)
    if earlier:
        ids = ((number, _id_for(name, organiser, f"-earlier-{number}")) for number in count(1))
        number, earlier.pk = next(
            e for e in ids if not models.Pack.objects.filter(pk=e[1]).exists()
        )
        earlier.name = f"{earlier.name[:60]} (earlier {number})"
        earlier.save(force_insert=True)
    fields = {"name": name[:80], "owner": _owner(organiser), "sheets": rows}
    return Kept(
        models.Pack.objects.update_or_create(fields, pk=_id_for(name, organiser))[0], earlier
    )


def system_of(pack: models.Pack) -> str:
    """The rules whose sheets it has most of."""
    systems = all_systems()
    return max(systems, key=lambda name: sum(s.name in pack.sheets for s in systems[name].sheets))


def papers_of(pack: models.Pack) -> Papers:
    return sources.as_papers(pack.name, pack.sheets)
