"""The library. These are the rows that `dumpdata decks` writes and `loaddata` reads."""

from django.db import models


class Pack(models.Model):
    """A whole game's sheets, or just one deck."""

    id = models.SlugField(primary_key=True, max_length=120)
    name = models.CharField(max_length=80)
    # An organiser's user name, not a link, so that a dump loads on any install.
    owner = models.CharField(max_length=150, blank=True)
    # By sheet, a list of rows, each by column.
    sheets = models.JSONField()

    class Meta:
        ordering = ["name"]


class Picture(models.Model):
    """A card's image. Its id is a hash of it, known only to those who are shown the card."""

    id = models.CharField(primary_key=True, max_length=40)
    webp = models.BinaryField()


class Document(models.Model):
    """A PDF that goes with a briefing. Its id is a hash of it."""

    id = models.CharField(primary_key=True, max_length=32)
    pdf = models.BinaryField()
