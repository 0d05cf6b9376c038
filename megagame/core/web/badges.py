"""The hall's address, and the badges and mail-merge sheet that carry it."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.core.exceptions import PermissionDenied
from django.core.validators import URLValidator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods

from megagame.core.access import hall, passes
from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.registry import system_for
from megagame.core.models import Hall, Pass, Seat
from megagame.core.panels import briefings, letters
from megagame.core.panels.seats import whereabouts
from megagame.core.web.joining import front_door
from megagame.core.web.pages import NOT_HELD, held_seat
from megagame.decks import export

View = Callable[[HttpRequest, Seat], HttpResponse]


def for_control(view: View) -> Callable[..., HttpResponse]:
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def wrapper(request: HttpRequest, seat_id: str) -> HttpResponse:
        if (seat := held_seat(request, seat_id)) is None:
            return front_door(request, NOT_HELD, 403)
        if not seat.is_control:
            raise PermissionDenied
        return view(request, seat)

    return wrapper


class Where(forms.Form):
    address = forms.ChoiceField(
        required=False,
        choices=lambda: [(each.address, each.name) for each in hall.served()],
        error_messages={"invalid_choice": "This computer no longer has that address."},
    )
    typed = forms.CharField(required=False, max_length=100)

    def clean_typed(self) -> str:
        """A bare name means this server's own port; a whole address is taken as it is."""
        if not (typed := self.cleaned_data["typed"].lower()):
            return ""
        wrong = forms.ValidationError("Type an address such as 192.168.1.20 or laptop.local:8000.")
        try:
            parts = urlsplit(typed if "://" in typed else f"http://{typed}")
            port = parts.port or (None if "://" in typed else hall.listening().port)
        except ValueError:
            raise wrong from None
        host = hall.bracketed(parts.hostname or "")
        if parts.path.strip("/") or parts.query or parts.username:
            raise wrong
        # A router's name for a laptop has no dot, which the validator would insist on.
        dotted = host if "." in host or ":" in host else f"{host}.local"
        URLValidator(["http", "https"], message=wrong.message)(f"{parts.scheme}://{dotted}")
        if hall.is_only_here(host):
            raise forms.ValidationError(f"On a phone, {host} is the phone itself.")
        if port and port == hall.listening().https_port:
            raise forms.ValidationError(
                f"Port {port} is for Control: every player's browser would warn of its "
                f"certificate. Type just {host}."
            )
        return hall.origin(parts.scheme, host, port)

    def clean(self) -> dict[str, Any]:
        """Typing one of this computer's addresses is choosing it, so that its loss is noticed."""
        for each in hall.served():
            if hall.url_of(each.address) == self.cleaned_data.get("typed"):
                return {"address": each.address, "typed": ""}
        return self.cleaned_data


@for_control
def choose_address(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = Where(request.POST if request.method == "POST" else None)
    if form.is_valid():
        Hall.objects.update_or_create(form.cleaned_data, game_id=seat.game_id)
        return redirect("address", seat.pk)
    context = {
        "title": seat.game.name,
        "seat": seat.pk,
        "hall": whereabouts(seat.game_id),
        "networks": hall.served(),
        "chosen": Hall.objects.filter(game=seat.game_id).exclude(address="", typed="").first(),
        "form": form,
    }
    return render(request, "core/pages/address.html", context, status=400 if form.errors else 200)


def _on_the_sheet(seat: Seat, only: str) -> QuerySet[Pass]:
    """Control's links are shown one at a time, never on the sheet that lies on the welcome desk."""
    everyone = passes.of_game(seat.game_id)
    if system_for(seat.game).host_plays:
        everyone = everyone.filter(seat__role=CONTROL)
    return everyone.filter(seat=only) if only else everyone.exclude(seat__role=CONTROL)


@for_control
def badges(request: HttpRequest, seat: Seat) -> HttpResponse:
    place, roles = hall.place(seat.game_id), system_for(seat.game).roles
    only = request.GET.get("seat", "").replace("\0", "")
    shown = _on_the_sheet(seat, only)
    players = shown.exclude(seat__role=CONTROL)
    if request.method == "POST":
        # The address on the page that was printed, which may have been open for a while.
        players.update(printed_for=request.POST.get("address", "").replace("\0", "")[:120])
        return redirect(request.get_full_path())
    # A page can't always tell that it has been printed, so a badge's first showing counts.
    if not place.only_here and (fresh := players.filter(printed_for="")).exists():
        fresh.update(printed_for=place.url)
    context = {
        "title": seat.game.name,
        "seat": seat.pk,
        "place": place,
        "single": bool(only),
        "stale": players.exclude(printed_for__in=("", place.url)).first(),
        "fingerprint": hall.listening().fingerprint,
        "warns": place.for_control.startswith("https:") and place.for_control != place.url,
        "badges": [
            {
                "seat": each.seat,
                "role": roles[each.seat.role],
                "code": each.printed_code,
                "path": each.path,
                "link": (place.for_control if each.seat.is_control else place.url) + each.path,
            }
            for each in shown
        ],
    }
    return render(request, "core/pages/badges.html", context)


@for_control
def mail_merge(request: HttpRequest, seat: Seat) -> HttpResponse:
    place = hall.place(seat.game_id).url
    rows = [_to_merge(each, place) for each in _on_the_sheet(seat, "")]
    columns = dict.fromkeys(column for row in rows for column in row)
    name = content_disposition_header(True, f"{slugify(seat.game.name) or 'game'}-mail-merge.xlsx")
    data = export.tabs({"players": (columns, rows)})
    return HttpResponse(data, export.XLSX, headers={"Content-Disposition": name})


def _to_merge(held: Pass, place: str) -> dict[str, str]:
    said = letters.contents(held.seat, place, held.path, held.printed_code)
    team = said["team"] or {}
    row = {"email": held.seat.email, "team": team.get("name", "")}
    row |= {name: said[name] for name in ("player", "name", "role", "subject", "link", "code")}
    row["attachments"] = "; ".join(f"{it}.pdf" for it in briefings.attachments_in(said).values())
    texts = {"briefing": said["briefing"], "team_briefing": team.get("briefing", "")}
    for column, text in texts.items():
        for part, start in enumerate(range(0, len(text) or 1, export.MOST_IN_A_CELL), 1):
            row[f"{column}_{part}" if start else column] = text[start:][: export.MOST_IN_A_CELL]
    return row
