from collections.abc import Mapping
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

FLAT = "Send one JSON object whose values are text, numbers, booleans or lists of those."


class ShallowJSON(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> dict[str, Any]:
        try:
            # No parser context: JSON is UTF-8 whatever charset the request claims.
            data = super().parse(stream, media_type)
        except RecursionError:
            raise ParseError(FLAT) from None
        if not isinstance(data, dict):
            raise ParseError(FLAT)
        for value in data.values():
            items = value if isinstance(value, list) else [value]
            if any(isinstance(item, list | dict) for item in items):
                raise ParseError(FLAT)
        return data
