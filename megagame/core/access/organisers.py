"""Organisers are the only people with accounts. They make games and hold Control's first seat."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.core.signing import BadSignature, TimestampSigner
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from megagame.core.models import Game, Invitation

HOST = "organiser"
LINK_LASTS = timedelta(days=1)


def named(name: str) -> User:
    """The account that `serve` signs in sees every game; any other sees only its own."""
    defaults = {"password": make_password(None), "is_superuser": name == HOST}
    return User.objects.get_or_create(username=name, defaults=defaults)[0]


def invite(organiser: User) -> str:
    """The path of a one-time link. It replaces any earlier one."""
    Invitation.objects.filter(organiser=organiser).delete()
    made = Invitation.objects.create(organiser=organiser, expires=timezone.now() + LINK_LASTS)
    return reverse("organiser-link", args=[made.token])


def invitation(token: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(token=token, expires__gt=timezone.now())


def ticket() -> str:
    """Part of an upload's address. It lets a big request be judged before its body is read."""
    return TimestampSigner(salt="upload", sep=".").sign("t")


def is_ticket(text: str) -> bool:
    try:
        TimestampSigner(salt="upload", sep=".").unsign(text, LINK_LASTS)
    except BadSignature:
        return False
    return True


def games_of(organiser: User) -> QuerySet[Game]:
    return (
        Game.objects.all() if organiser.is_superuser else Game.objects.filter(organiser=organiser)
    )
