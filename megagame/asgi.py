import os

from channels.routing import ProtocolTypeRouter
from channels.sessions import SessionMiddlewareStack
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "megagame.settings")
pages = get_asgi_application()

# These need Django to be set up.
from megagame.core.live.consumer import LiveConsumer  # noqa: E402
from megagame.core.live.lifespan import lifespan  # noqa: E402
from megagame.core.web.guards import limit_body  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": limit_body(pages),
        "websocket": SessionMiddlewareStack(LiveConsumer.as_asgi()),
        "lifespan": lifespan,
    }
)
