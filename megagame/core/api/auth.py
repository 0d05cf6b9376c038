"""A request's `auth` is its seat's pass."""

from typing import Any

from drf_spectacular.authentication import SessionScheme
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from megagame.core.access import devices, passes
from megagame.core.models import Pass


class SeatToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, Pass] | None:
        if (header := request.headers.get("Authorization")) is None:
            return None
        if (pass_ := passes.by_header(header)) is None:
            raise AuthenticationFailed("That token is not a seat's. It may have been reissued.")
        devices.notice(request._request, pass_)
        return None, pass_

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class SeatSession(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[None, Pass] | None:
        pass_ = passes.held_for(request.session, request.query_params.get("seat"))
        if pass_ is None:
            return None
        self.enforce_csrf(request)
        devices.notice(request._request, pass_)
        return None, pass_


class HasSeat(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        return isinstance(request.auth, Pass)


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = SeatToken
    name = "seatToken"

    def get_security_definition(self, auto_schema: object) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}


class CookieScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = "megagame.core.api.auth.SeatSession"
