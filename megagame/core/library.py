"""Packs and decks that are kept outside any game."""

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.utils.text import slugify

from megagame.core import sources
from megagame.core.system import all_systems
from megagame.decks import models
from megagame.decks.files import Papers
from megagame.decks.pack import Base


def of(organiser: User) -> QuerySet[models.Pack]:
    packs = models.Pack.objects.all()
    return packs if organiser.is_superuser else packs.filter(owner=organiser.username)


def keep(name: str, rows: Base, organiser: User | None = None) -> models.Pack:
    """It replaces whatever this organiser kept under that name."""
    owner = organiser.username if organiser and not organiser.is_superuser else ""
    slug = slugify(name, allow_unicode=True)[:80] or "pack"
    fields = {"name": name[:80], "owner": owner, "sheets": rows}
    return models.Pack.objects.update_or_create(
        fields, pk=f"{slug}--{organiser.pk}" if organiser and owner else slug
    )[0]


def system_of(pack: models.Pack) -> str:
    """The rules whose sheets it has most of."""
    systems = all_systems()
    return max(systems, key=lambda name: sum(s.name in pack.sheets for s in systems[name].sheets))


def papers_of(pack: models.Pack) -> Papers:
    return sources.as_papers(pack.name, pack.sheets)
