"""Taking a free seat, at a table whose host may play too."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods

from megagame.core.access import passes
from megagame.core.commands import table as commands
from megagame.core.ids import new_id, new_token
from megagame.core.journal import engine
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.errors import CommandError, Refused
from megagame.core.kit.panel import Look
from megagame.core.kit.scene import Scene
from megagame.core.models import Game, Pass
from megagame.core.panels.table import places
from megagame.core.transactions import locked
from megagame.core.web.joining import sit


class Claim(forms.Form):
    seat = forms.CharField(max_length=14)
    name = forms.CharField(max_length=commands.LONGEST_NAME, required=False)
    # With it, the second of two taps gets the seat that the first took.
    key = forms.CharField(min_length=32, max_length=32)


def _claim(game: Game, seat: str, name: str, key: str) -> Pass:
    with locked(game.pk):
        pass_ = passes.of_game(game.pk).filter(seat=seat).first()
        if pass_ and pass_.taken_by == key:
            return pass_
        if not pass_ or pass_.taken_by or pass_.seat.bot or pass_.seat.is_control:
            raise Refused("That seat is no longer free.")
        # Whoever made the game at a terminal has seen the old link and code.
        pass_.taken_by, pass_.token, pass_.code = key, new_token(), None
        pass_.save()
        engine.give(pass_.seat, commands.sit.name, {"name": name}, new_id())
    return pass_


@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest, game_id: str) -> HttpResponse:
    scene, problem = Scene(get_object_or_404(Game, pk=game_id)), ""
    if not scene.system.host_plays:
        raise Http404
    if request.method == "POST":
        form, problem = (
            Claim(request.POST),
            f"Pick a seat, with a name of up to {commands.LONGEST_NAME} letters.",
        )
        try:
            if form.is_valid():
                return sit(request, _claim(scene.game, **form.cleaned_data))
        except CommandError as error:
            problem = str(error)
    held = {each.seat_id for each in passes.held(request.session)}
    seats = [it | {"mine": it["id"] in held} for it in places(Look(scene, Viewer(), {}))]
    context = {
        "title": scene.game.name,
        "styles": scene.system.styles,
        "places": seats,
        "any_free": any(not (each["taken"] or each["bot"]) for each in seats),
        "started": scene.clock.status != "waiting",
        "game": game_id,
        "key": new_token(),
        "name": request.POST.get("name", "")[: commands.LONGEST_NAME],
        "longest": commands.LONGEST_NAME,
        "problem": problem,
    }
    return render(request, "core/pages/table.html", context, status=400 if problem else 200)
