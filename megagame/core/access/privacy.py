"""Keeps Control and organisers off the open Wi-Fi, whose password every player knows."""

from collections.abc import Callable
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve

from megagame.core.access import hall, organisers, passes
from megagame.core.access.sessions import SessionStore, without_powers
from megagame.core.kit.audiences import CONTROL
from megagame.core.models import Pass, Seat

FORWARDED = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")
# A browser takes a cookie named like this only over HTTPS, and sends it no other way.
LOCKED = "__Host-"


def is_loopback(request: HttpRequest) -> bool:
    """By the connection's peer. A proxy on this computer speaks for somebody else."""
    try:
        peer = ip_address(request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:"))
    except ValueError:
        return False
    return peer.is_loopback and not any(name in request.headers for name in FORWARDED)


def is_private(request: HttpRequest) -> bool:
    """Nobody else can read this request or its answer. Everything else here follows from it."""
    return request.is_secure() or is_loopback(request)


def is_from_here(request: HttpRequest) -> bool:
    """This computer, even by its Wi-Fi address.

    That isn't private: a browser would go on sending its cookies to whoever has the address next.
    """
    peer, own = request.META.get("REMOTE_ADDR"), request.META.get("SERVER_NAME")
    return is_loopback(request) or (
        peer == own and not any(name in request.headers for name in FORWARDED)
    )


def admits(request: HttpRequest, pass_: Pass) -> bool:
    """Whether a link or token may be used. Control's is marked if others could have read it."""
    if not pass_.seat.is_control or is_private(request):
        return True
    if not (pass_.exposed or is_from_here(request)):
        Pass.objects.filter(pk=pass_.pk).update(exposed=True)
    return False


def _prefix(request: HttpRequest) -> str:
    """Cookies ignore ports and schemes, so where both are served, HTTPS has names of its own."""
    return LOCKED if request.is_secure() and not settings.SESSION_COOKIE_SECURE else ""


def session_of(request: HttpRequest) -> SessionStore:
    name, cookies = settings.SESSION_COOKIE_NAME, request.COOKIES
    own = _prefix(request) + name
    session = SessionStore(cookies.get(own), in_clear=not is_private(request))
    if session.in_clear:
        # Loading a key in the clear is what disarms it, whether or not the view has a use for it.
        session.keys()
        if LOCKED + name in cookies:
            SessionStore(cookies[LOCKED + name], in_clear=True).load()
    elif own not in cookies and name in cookies and (plain := SessionStore(cookies[name]).load()):
        # Players' seats follow a browser to HTTPS, under a new key.
        session.update(without_powers(plain))
    return session


class Cookies(SessionMiddleware):
    """Django's sessions and CSRF protection, with one pair of cookies for each scheme."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = session_of(request)
        if prefix := _prefix(request):
            request.COOKIES = {
                name.removeprefix(prefix): value
                for name, value in request.COOKIES.items()
                if name.startswith(prefix)
            }

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        response = super().process_response(request, response)
        for name in list(response.cookies) if (prefix := _prefix(request)) else ():
            plain = response.cookies.pop(name)
            response.cookies[prefix + name] = plain.value
            response.cookies[prefix + name].update({**plain, "secure": True})
        return response


def gate(get_response: Callable[[HttpRequest], HttpResponseBase]) -> Callable[..., Any]:
    """Shows the way to HTTPS to whoever asks in the clear for what needs it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if is_private(request):
            return get_response(request)
        wanted = _wanted(request)
        if not wanted and (not hall.listening().whole_hall or request.path == "/healthz"):
            return get_response(request)
        return _turn_away(request, wanted)

    return middleware


def _wanted(request: HttpRequest) -> str:
    """What a request in the clear asks for, if that is more than a player may have."""
    try:
        route = resolve(request.path_info)
    except Resolver404:
        return ""
    token = route.kwargs.get("token", "")
    link = passes.by_token(token) if route.url_name == "join" else None
    for pass_ in (link, passes.by_header(request.headers.get("Authorization", ""))):
        if pass_ and not admits(request, pass_):
            return "control" if is_from_here(request) else "exposed"
    if route.url_name == "organiser-link" and not is_from_here(request):
        # Whoever overheard it could be the first to use it.
        return "spent" if organisers.invitation(token).delete()[0] else "organiser"
    if request.path_info.startswith("/organiser/"):
        return "organiser"
    seat_id = route.kwargs.get("seat_id") or request.GET.get("seat", "")
    controls = seat_id.isalnum() and Seat.objects.filter(pk=seat_id, role=CONTROL).exists()
    return "control" if controls else ""


def _turn_away(request: HttpRequest, wanted: str) -> HttpResponse:
    server, path = hall.listening(), request.get_full_path()
    secure = hall.secure_address(split_domain_port(request.get_host())[0])
    warns = not (server.whole_hall or settings.SESSION_COOKIE_SECURE)
    if not warns and wanted not in ("exposed", "spent"):
        return redirect(secure + path, preserve_request=True)
    if request.path.startswith("/api/") or "Authorization" in request.headers:
        detail = f"That works only over HTTPS{f', at {secure}' if secure else ''}"
        detail += ", or on the server itself, at localhost."
        if wanted == "exposed":
            detail += " Others on this network could have read the token, so reissue its seat."
        return JsonResponse({"detail": detail}, status=403)
    context = {
        "wanted": wanted,
        "secure": secure and secure + ("/organiser/" if wanted == "spent" else path),
        "local": f"http://localhost:{server.port}{path}" if is_from_here(request) else "",
        "warns": warns,
        "fingerprint": server.fingerprint,
    }
    return render(request, "core/pages/go_secure.html", context, status=403)
