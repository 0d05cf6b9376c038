"""Credentials. They stay out of the journal, so no undo can revive a revoked one."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from megagame.core.ids import new_token
from megagame.core.models.base import Game, Opaque
from megagame.core.models.state import Seat


class Pass(Opaque):
    """A seat's link and code. Sessions and sockets hold its id, so replacing it ends them."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    seat = models.OneToOneField(Seat, models.DO_NOTHING, related_name="+", db_constraint=False)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    code = models.CharField(max_length=8, unique=True, null=True)
    connected_until = models.BigIntegerField(null=True)

    @property
    def path(self) -> str:
        return reverse("join", args=[self.token])

    @property
    def printed_code(self) -> str:
        return f"{self.code[:4]}-{self.code[4:]}".upper() if self.code else ""


class Invitation(models.Model):
    """A one-time link that signs an organiser in."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    organiser = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires = models.DateTimeField()


class Miss(models.Model):
    """A wrong code or password, kept for as long as it counts against a limit."""

    bucket = models.CharField(max_length=64, db_index=True)
    at = models.BigIntegerField(db_index=True)
