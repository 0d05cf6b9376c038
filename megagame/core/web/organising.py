"""Organisers' pages: signing in, making games and taking Control."""

from typing import Any

from django import forms
from django.contrib import auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from megagame.core.access import organisers, passes
from megagame.core.access.throttle import Guess
from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.registry import all_systems
from megagame.core.models import Game, Seat
from megagame.core.packs import games, library
from megagame.core.web import once
from megagame.core.web.joining import sit

# In a session: the games that its organiser has deleted, and where their backups are.
DELETED = "deleted"


def _demos() -> list[dict[str, str]]:
    return [
        {"name": name, "title": title, "pitch": all_systems()[system].pitches.get(name, "")}
        for name, (system, title) in games.demos().items()
    ]


class NewGame(forms.Form):
    name = forms.CharField(max_length=80, required=False)
    system = forms.ChoiceField(choices=lambda: [(name, name) for name in games.demos()])


def _play_a_demo(request: HttpRequest, form: NewGame) -> HttpResponse:
    system, title = games.demos()[demo := form.cleaned_data["system"]]
    pack = games.read(system, games.demo_pack(demo))
    return take_control(
        request, once.make_game(request, system, form.cleaned_data["name"] or title, pack)
    )


class SignIn(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        guess = Guess(self.request, f"organiser {self.cleaned_data.get('username')}")
        if not guess.allowed:
            raise forms.ValidationError("Too many wrong passwords. Wait a minute.")
        cleaned = super().clean()
        guess.forgive()
        return cleaned


def organiser_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _only(organiser: User) -> Game | None:
    theirs = organisers.games_of(organiser).filter(archived=False)[:2]
    return theirs[0] if len(theirs) == 1 else None


def link(request: HttpRequest, token: str) -> HttpResponse:
    """Only the button spends the link, so a preview of it doesn't."""
    invitation = organisers.invitation(token).first()
    if invitation and request.method != "POST":
        context = {"demos": _demos(), "once": once.token(), "game": _only(invitation.organiser)}
        return render(request, "core/pages/link.html", context | {"valid": True})
    # Of two simultaneous taps, only the one that deletes the row gets in.
    if invitation is None or not organisers.invitation(token).delete()[0]:
        return render(request, "core/pages/link.html", {"valid": False}, status=404)
    auth.login(request, invitation.organiser)
    if (form := NewGame(request.POST)).is_valid():
        return _play_a_demo(request, form)
    game = _only(invitation.organiser)
    return take_control(request, game) if game else redirect("organiser")


@login_required
def desk(request: HttpRequest) -> HttpResponse:
    form = NewGame(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return _play_a_demo(request, form)
    return show_desk(request, form)


def deleted(request: HttpRequest) -> list[dict[str, str]]:
    listed = request.session.get(DELETED, [])
    return [each for each in listed if not Game.objects.filter(pk=each["id"]).exists()]


def show_desk(request: HttpRequest, form: NewGame, problem: str = "") -> HttpResponse:
    organiser = organiser_of(request)
    context = {
        "form": form,
        "demos": _demos(),
        "problem": problem,
        "games": organisers.games_of(organiser).filter(archived=False),
        "archived": organisers.games_of(organiser).filter(archived=True),
        "deleted": deleted(request),
        "library": library.of(organiser).only("name"),
        "systems": all_systems(),
        "once": once.token(),
        "ticket": organisers.ticket(),
        "name": organiser.username,
        "is_host": organiser.is_superuser,
    }
    return render(
        request, "core/pages/organiser.html", context, status=400 if form.errors or problem else 200
    )


@login_required
def password(request: HttpRequest) -> HttpResponse:
    organiser = organiser_of(request)
    form = SetPasswordForm(organiser, request.POST if request.method == "POST" else None)
    if form.is_valid():
        auth.update_session_auth_hash(request, form.save())
        return redirect("organiser")
    return render(request, "core/pages/password.html", {"form": form, "name": organiser.username})


@login_required
@require_POST
def control(request: HttpRequest, game_id: str) -> HttpResponse:
    theirs = organisers.games_of(organiser_of(request))
    return take_control(request, get_object_or_404(theirs, pk=game_id))


def take_control(request: HttpRequest, game: Game) -> HttpResponse:
    return sit(request, passes.of_game(game.pk).filter(seat__role=CONTROL)[0])


def control_seat(game: Game) -> Seat:
    return Seat.objects.filter(game=game, role=CONTROL)[0]
