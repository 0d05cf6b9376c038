from django.urls import path, re_path
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2
from drf_spectacular.views import SpectacularAPIView

from megagame.core.api import views
from megagame.core.kit.registry import all_systems

# Where systems share a command, the schema has the first one's fields.
_commands = {
    name: each
    for rules in reversed(all_systems().values())
    for name, each in rules.commands.items()
}
_schema = SpectacularAPIView.as_view(renderer_classes=[OpenApiJsonRenderer2, OpenApiJsonRenderer])

urlpatterns = [
    path("state/", views.state),
    path("lookups/<slug:name>/", views.lookup),
    path("commands/", views.commands),
    *(path(f"commands/{name}/", views.giving(command)) for name, command in _commands.items()),
    path("settle/", views.settle),
    path("schema/", _schema),
    re_path("", views.unknown),
]
