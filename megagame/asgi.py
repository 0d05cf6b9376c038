import os
from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "megagame.settings")
# No view is async. A few threads that keep their connections answer in half the time that
# Django's ASGI handler takes, with its new thread and connection for each request.
views: Any = get_wsgi_application()
# With no limit on its queue, no thread waits for a slow phone to read.
pages: Any = WSGIMiddleware(views, workers=4, send_queue_size=0)

# These need Django to be set up.
from megagame.core.live.consumer import LiveConsumer  # noqa: E402
from megagame.core.server.gates import limit_body  # noqa: E402
from megagame.core.server.lifespan import lifespan  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": limit_body(pages),
        "websocket": LiveConsumer.as_asgi(),
        "lifespan": lifespan,
    }
)
