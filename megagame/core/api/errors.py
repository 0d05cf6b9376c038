import logging
from typing import Any

from rest_framework.exceptions import ErrorDetail, Throttled
from rest_framework.response import Response
from rest_framework.views import exception_handler

from megagame.core.api import throttle
from megagame.core.kit.errors import Forbidden, Malformed, Refused
from megagame.core.transactions import UNUSABLE
from megagame.core.vitals import vitals

logger = logging.getLogger(__name__)


def answer(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case Malformed():
            return Response({"detail": str(error), "fields": error.fields}, status=400)
        case Forbidden():
            return Response({"detail": str(error)}, status=403)
        case Refused():
            return Response({"detail": str(error)}, status=409)
        case Throttled():
            limit = f"{throttle.MOST} commands in {throttle.SECONDS} seconds"
            error.detail = ErrorDetail(f"A seat may give {limit}. Wait a moment.")
    if isinstance(error, UNUSABLE):
        vitals.in_doubt = True
        logger.warning("A call found that the database can't be used: %s", error)
        return Response({"detail": "The server can't save just now."}, status=503)
    return exception_handler(error, context)
