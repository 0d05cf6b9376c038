"""A panel that is fetched with a query, by a page or by the API."""

from django.http import QueryDict

from megagame.core.access.guards import short_query
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.panel import Data, Panel
from megagame.core.kit.scene import Scene
from megagame.core.models import Seat
from megagame.core.transactions import snapshot


def look_up(seat: Seat, name: str, query: QueryDict) -> tuple[Panel, Data] | None:
    scene, viewer = Scene(seat.game), Viewer.at(seat)
    if (panel := scene.system.page_for(seat.role).lookup(viewer, name)) is None:
        return None
    with snapshot():
        return panel, panel.data(scene, viewer, short_query(query))
