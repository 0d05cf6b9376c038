"""Credentials. They stay out of the journal, so no undo can revive a revoked one."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from megagame.core.ids import new_token, random_text
from megagame.core.models import recording
from megagame.core.models.base import Game, KeepsSql, Opaque
from megagame.core.models.state import Seat


class Pass(Opaque):
    """A seat's link and code. Sessions and sockets hold its id, so replacing it ends them."""

    CODE_LENGTH = 8
    BY_LINK = "link"

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    seat = models.OneToOneField(Seat, models.DO_NOTHING, related_name="+", db_constraint=False)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    code = models.CharField(max_length=8, unique=True, null=True)
    connected_until = models.BigIntegerField(null=True)
    # It is Control's, and has been sent where others could read it.
    exposed = models.BooleanField(default=False)
    # The hall's address, as its badge has it.
    printed_for = models.CharField(max_length=120, blank=True, default="")

    # Where it has been e-mailed to, or may have been. Unlike its letter, this is in a backup.
    mailed_to = models.CharField(max_length=254, blank=True, default="")
    # Blank while its seat is free to take at a table, and then the key of the form that took it.
    taken_by = models.CharField(max_length=32, blank=True, default=BY_LINK)

    @classmethod
    def issue(cls, seat: Seat, free: bool = False) -> None:
        """Give a seat a new link and code, ending any old ones. Control's seats get no code."""
        cls.objects.filter(seat=seat).delete()
        code = None if seat.is_control else random_text(cls.CODE_LENGTH)
        cls.objects.create(
            game_id=seat.game_id, seat=seat, code=code, taken_by="" if free else cls.BY_LINK
        )
        recording.current().topics.add(recording.topic(cls))

    @property
    def path(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def printed_code(self) -> str:
        return f"{self.code[:4]}-{self.code[4:]}".upper() if self.code else ""


class Device(KeepsSql):
    """Something that has used a pass."""

    held = models.ForeignKey(Pass, models.CASCADE, related_name="+")
    # Its session's mark. A script with a token has none.
    browser = models.CharField(max_length=16, blank=True)
    address = models.CharField(max_length=45)
    kind = models.CharField(max_length=20)
    # The server's own address on the network that it came by.
    via = models.CharField(max_length=45)
    at = models.BigIntegerField()
    # The kind of device that the seat already had, if it had one.
    after = models.CharField(max_length=20, blank=True)

    class Meta:
        ordering = ["-id"]
        # A page's first requests arrive together.
        unique_together = [("held", "browser", "address", "kind")]


class Letter(KeepsSql):
    """The last e-mail that was to carry a pass."""

    class State(models.TextChoices):
        QUEUED = "queued"
        SENDING = "sending"
        SENT = "sent"
        FAILED = "failed"
        # It may have gone: the server stopped, or the connection broke, on the way.
        UNSURE = "unsure"

    held = models.OneToOneField(Pass, models.CASCADE, related_name="+")
    to = models.CharField(max_length=254)
    # Where players join, as Control was shown it.
    place = models.CharField(max_length=120)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    trouble = models.TextField(blank=True)
    at = models.BigIntegerField()


class Hall(KeepsSql):
    """Where Control has chosen to send a game's players: one of the server's addresses, or any.

    It belongs to this computer, so it stays through a restore and isn't in a backup.
    """

    game = models.OneToOneField(Game, models.DO_NOTHING, related_name="+", db_constraint=False)
    address = models.CharField(max_length=100, blank=True)
    typed = models.CharField(max_length=120, blank=True)


class Invitation(KeepsSql):
    """A one-time link that signs an organiser in."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    organiser = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires = models.DateTimeField()


class Miss(KeepsSql):
    """A wrong code or password, kept for as long as it counts against a limit."""

    bucket = models.CharField(max_length=64, db_index=True)
    at = models.BigIntegerField(db_index=True)
