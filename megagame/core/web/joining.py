"""Taking a seat, by its link or its code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from megagame.core.access import devices, passes
from megagame.core.access.throttle import Guess
from megagame.core.ids import ALPHABET
from megagame.core.models import Pass

DEAD_LINK = "That link doesn't open a seat. It may have been reissued: ask Control for a new one."


def front_door(
    request: HttpRequest, problem: str = "", status: int = 200, keep_trying: bool = False
) -> HttpResponse:
    context = {
        "keep_trying": keep_trying,
        "seats": [pass_.seat for pass_ in passes.held(request.session)],
        "problem": problem,
        "code": request.POST.get("code", "")[:20],
    }
    return render(request, "core/pages/home.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return front_door(request)
    code = passes.tidy_code(request.POST.get("code", ""))
    guess = Guess(request, code[:2])
    if not guess.allowed:
        response = front_door(
            request, "Too many wrong codes. Wait a minute, or scan the badge.", 429
        )
        response["Retry-After"] = "60"
        return response
    if len(code) != Pass.CODE_LENGTH or not set(code) <= set(ALPHABET):
        problem = "A code is eight letters and digits, and never has 0, 1, I, L, O or U in it."
        return front_door(request, problem, 400)
    if (pass_ := passes.by_code(code)) is None:
        return front_door(request, "No seat has that code. Check it against your badge.", 400)
    guess.forgive()
    return sit(request, pass_)


@require_safe
def join(request: HttpRequest, token: str) -> HttpResponse:
    """A link works any number of times. A chat app's preview of it isn't given the seat."""
    if (pass_ := passes.by_token(token)) is None:
        return front_door(request, DEAD_LINK, 404)
    if devices.is_previewer(request) and "anyway" not in request.GET:
        return render(request, "core/pages/join.html")
    return sit(request, pass_)


def sit(request: HttpRequest, pass_: Pass) -> HttpResponse:
    passes.hold(request.session, pass_)
    return redirect("seat", pass_.seat_id)


@require_POST
def leave(request: HttpRequest, seat_id: str) -> HttpResponse:
    if pass_ := passes.held_for(request.session, seat_id):
        passes.drop(request.session, pass_)
    return redirect("home")
