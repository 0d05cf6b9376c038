import re
from collections.abc import Callable

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.decorators import api_view, throttle_classes
from rest_framework.exceptions import AuthenticationFailed, NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from megagame.core.api import settling, shapes
from megagame.core.api.throttle import SeatRate
from megagame.core.journal import engine
from megagame.core.kit import fields, numbers
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.command import Command
from megagame.core.kit.errors import Malformed
from megagame.core.kit.panel import Data, Look
from megagame.core.kit.scene import Act, Scene
from megagame.core.live.lookups import look_up
from megagame.core.models import Pass, Seat
from megagame.core.transactions import snapshot

KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    required=True,
    description="Any text that is new for each action. A retry with the same key counts once.",
)


def _seat(request: Request) -> Seat:
    assert isinstance(request.auth, Pass)
    return request.auth.seat


def _key(request: Request) -> str:
    key = request.headers.get(KEY.name, "")
    if not re.fullmatch(r"[ -~]{1,128}", key):
        raise Malformed("Send an Idempotency-Key header of 1 to 128 ASCII characters.")
    return key


@extend_schema(responses=shapes.STATE)
@api_view()
@snapshot()
def state(request: Request) -> Response:
    """All that this seat may see."""
    seat = _seat(request)
    scene, viewer = Scene(seat.game), Viewer.at(seat)
    page = scene.system.page_for(seat.role)
    panels = {panel.name: panel.data(scene, viewer) for panel in page.panels(viewer)}
    return Response(
        {
            "game": {"id": scene.game.pk, "name": scene.game.name, "system": scene.game.system},
            "seat": describe(seat),
            "clock": panels.pop("clock"),
            "trackers": numbers.flat(Look(scene, viewer, {})),
            "panels": panels,
        }
    )


def describe(seat: Seat) -> Data:
    return {
        "id": seat.pk,
        "name": seat.name,
        "role": seat.role,
        "team": seat.team.name if seat.team else None,
        "purse": seat.purse_id,
    }


@extend_schema(responses={200: dict, 404: shapes.PROBLEM})
@api_view()
def lookup(request: Request, name: str) -> Response:
    """A panel that takes a query: Control's `log`, and the `history` of a number."""
    if (found := look_up(_seat(request), name, request.GET)) is None:
        raise NotFound("Your seat has no such lookup.")
    return Response(found[1])


@extend_schema(responses=shapes.COMMANDS, operation_id="commands")
@api_view()
@snapshot()
def commands(request: Request) -> Response:
    """What this seat may do now."""
    seat = _seat(request)
    act = Act(seat.game, seat)
    return Response(
        [
            {
                "name": command.name,
                "doc": command.doc,
                "fields": [fields.describe(act, *each) for each in command.fields.items()],
            }
            for command in act.system.commands.values()
            if command.is_open(act)
        ]
    )


def giving(command: Command) -> Callable[..., HttpResponseBase]:
    """The view for one command. Each has its own so that the schema can list its fields."""

    @extend_schema(
        operation_id=command.name,
        description=command.doc,
        tags=[command.name.partition(".")[0]],
        parameters=[KEY],
        request=command.serializer if command.fields else None,
        responses={200: shapes.ACCEPTED}
        | dict.fromkeys((400, 401, 403, 409, 429, 503), shapes.PROBLEM),
    )
    @api_view(["POST"])
    @throttle_classes([SeatRate])
    def give(request: Request) -> Response:
        key = _key(request)
        assert isinstance(request.data, dict)

        def still_held(seat: Seat) -> None:
            if not Pass.objects.filter(pk=getattr(request.auth, "pk", "")).exists():
                raise AuthenticationFailed("This seat has just been reissued.")

        entry = engine.give(_seat(request), command.name, request.data, key, still_held)
        return Response({"entry": entry})

    return give


@extend_schema(
    parameters=[KEY],
    request=None,
    responses={200: shapes.SETTLED} | dict.fromkeys((400, 401, 429, 503), shapes.PROBLEM),
)
@api_view(["POST"])
@throttle_classes([SeatRate])
def settle(request: Request) -> Response:
    """What became of the command sent with this key. If it hasn't come, it can no longer count."""
    return Response(settling.settle(_seat(request), _key(request)))


@extend_schema(exclude=True)
@api_view(["GET", "POST", "PUT", "PATCH", "DELETE"])
def unknown(request: Request) -> Response:
    raise NotFound("There is no such call. /api/v1/schema/ lists them; each ends in a slash.")
