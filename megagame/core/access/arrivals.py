"""Which of this server's addresses another device has got through to.

It is kept in memory, since a firewall may be different after a restart.
"""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port

from megagame.core.access import hall, privacy

# A visitor can call the server anything.
MOST = 100

reached: set[str] = set()


def watch(get_response: Callable[[HttpRequest], HttpResponseBase]) -> Callable[..., Any]:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not privacy.is_from_here(request):
            if len(reached) >= MOST:
                reached.clear()
            host, port = split_domain_port(request.get_host())
            reached.add(hall.origin(request.scheme or "http", host, port))
        return get_response(request)

    return middleware
