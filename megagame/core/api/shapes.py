"""What the API answers, for its OpenAPI schema."""

from typing import Any

from drf_spectacular.utils import inline_serializer as shape
from rest_framework.serializers import (
    BooleanField,
    CharField,
    ChoiceField,
    DictField,
    FloatField,
    IntegerField,
)

ACCEPTED = shape("Accepted", {"entry": CharField()})
PROBLEM = shape("Problem", {"detail": CharField()})
SETTLED = shape(
    "Settled",
    {
        "outcome": ChoiceField(["accepted", "refused", "withdrawn"]),
        "entry": CharField(required=False),
        "detail": CharField(required=False),
    },
)

_CLOCK: dict[str, Any] = {
    "turn": IntegerField(),
    "phase": CharField(),
    "running": BooleanField(),
    "remaining_ms": IntegerField(allow_null=True),
}
_TRACKER: dict[str, Any] = {
    "holder": CharField(),
    "name": CharField(),
    "tracker": CharField(),
    "value": FloatField(allow_null=True),
}
STATE = shape(
    "State",
    {
        "game": DictField(),
        "seat": DictField(),
        "clock": shape("Clock", _CLOCK),
        "trackers": shape("Tracker", _TRACKER, many=True),
        "panels": DictField(child=DictField()),
    },
)

_CHOICE = shape("Choice", {"value": CharField(), "label": CharField()}, many=True, allow_null=True)
_FIELD: dict[str, Any] = {
    "name": CharField(),
    "type": CharField(),
    "required": BooleanField(),
    "choices": _CHOICE,
}
COMMANDS = shape(
    "Command",
    {"name": CharField(), "doc": CharField(), "fields": shape("Field", _FIELD, many=True)},
    many=True,
)
