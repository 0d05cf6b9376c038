"""Renaming, archiving and deleting a game."""

from pathlib import Path

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from megagame.core.journal import backups, engine
from megagame.core.journal.backups import deleting
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.models import Entry, Game
from megagame.core.web import once, organising, workshop
from megagame.core.web.organising import DELETED

MOST_REMEMBERED = 10


def _give(request: HttpRequest, game_id: str, command: str, **fields: object) -> HttpResponse:
    game = workshop.game_of(request, game_id)
    try:
        entry = engine.give(organising.control_seat(game), command, fields, once.key(request))
    except (Malformed, Refused) as refusal:
        return workshop.show(request, game, refusal=str(refusal))
    return workshop.back_to(game, Entry.objects.get(pk=entry))


@login_required
@require_POST
def rename(request: HttpRequest, game_id: str) -> HttpResponse:
    return _give(request, game_id, "game.rename", name=workshop.name_in(request))


@login_required
@require_POST
def archive(request: HttpRequest, game_id: str) -> HttpResponse:
    return _give(request, game_id, "game.archive", archived="back" not in request.POST)


@login_required
def delete(request: HttpRequest, game_id: str) -> HttpResponse:
    if not Game.objects.filter(pk=game_id).exists():
        return redirect("organiser")
    game, refusal = workshop.game_of(request, game_id), ""
    if request.method == "POST":
        try:
            gone = {"id": game.pk, "name": game.name, "backup": str(deleting.delete(game))}
        except Refused as error:
            refusal = str(error)
        except OSError as error:
            refusal = f"No backup could be made, so nothing was deleted: {error.strerror}."
        except ObjectDoesNotExist:
            return redirect("organiser")  # A second tap, which the first has overtaken.
        else:
            earlier = (each for each in request.session.get(DELETED, []) if each["id"] != game_id)
            request.session[DELETED] = [gone, *earlier][:MOST_REMEMBERED]
            return redirect("organiser")
    context = {"game": game, "refusal": refusal}
    return render(request, "core/pages/delete.html", context, status=409 if refusal else 200)


@login_required
@require_POST
def bring_back(request: HttpRequest, game_id: str) -> HttpResponse:
    for each in organising.deleted(request):
        if each["id"] == game_id:
            try:
                with Path(each["backup"]).open("rb") as file:
                    backups.restore(file)
            except (OSError, backups.BadBackup) as error:
                return organising.show_desk(request, organising.NewGame(), str(error))
    return redirect("game", game_id)
