from typing import Any

from rest_framework.response import Response
from rest_framework.views import exception_handler

from megagame.core.errors import Forbidden, Malformed, Refused


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case Malformed():
            return Response({"detail": str(error), "fields": error.fields}, status=400)
        case Forbidden():
            return Response({"detail": str(error)}, status=403)
        case Refused():
            return Response({"detail": str(error)}, status=409)
    return exception_handler(error, context)
