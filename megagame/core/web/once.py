"""A plain form that is sent twice does its work once."""

from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest

from megagame.core.ids import new_id
from megagame.core.models import Entry, Game, Receipt, Seat
from megagame.core.packs import games
from megagame.decks.pack import CheckedPack
from megagame.decks.sheet import fingerprint


def token() -> str:
    """For a form's hidden `once` field."""
    return new_id()


def key(request: HttpRequest) -> str:
    """The same for the same form, with its `once` token, sent with the same answers."""
    sent = request.POST.dict() | {"csrfmiddlewaretoken": ""}
    return fingerprint([request.get_full_path(), sent.get("once") or token(), sent])


def game_made(request: HttpRequest) -> Game | None:
    made = Receipt.objects.filter(game__organiser=request.user.pk, key=key(request)).first()
    return made.game if made else None


@transaction.atomic
def make_game(
    request: HttpRequest, system: str, name: str, pack: CheckedPack | None = None
) -> Game:
    # Two taps take turns here.
    organiser = User.objects.select_for_update(no_key=True).get(pk=str(request.user.pk))
    if (game := game_made(request)) is None:
        game = games.create(system, name=name, pack=pack, organiser=organiser)
        seat, entry = Seat.objects.filter(game=game)[0], Entry.objects.get(game=game)
        Receipt.objects.create(game=game, seat=seat, key=key(request), entry=entry)
    return game
