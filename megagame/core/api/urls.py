from collections import defaultdict

from django.urls import URLPattern, include, path, re_path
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


def _families() -> dict[str, list[URLPattern]]:
    found = defaultdict(list)
    for name, command in _commands.items():
        family, dot, rest = name.rpartition(".")
        found[family + dot].append(path(f"{rest}/", views.giving(command)))
    return found


urlpatterns = [
    path("state/", views.state),
    path("lookups/<slug:name>/", views.lookup),
    path("commands/", views.commands),
    # Patterns are tried one by one, so the hundreds of commands go by their first word.
    *(path(f"commands/{family}", include(paths)) for family, paths in _families().items()),
    path("settle/", views.settle),
    path("schema/", _schema),
    re_path("", views.unknown),
]
