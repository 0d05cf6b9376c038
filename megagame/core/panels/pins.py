from megagame.core.kit.panel import Data, Look, panel
from megagame.core.models import Team


@panel("core/pins")
def pins(look: Look) -> Data:
    """The teams to choose from. Which are pinned is kept by the device."""
    headings, groups = look.scene.system.holder_kinds, dict[str, list[Data]]()
    for team in Team.objects.filter(game=look.game):
        shown = {"id": team.pk, "name": team.name, "colour": team.colour}
        groups.setdefault(headings.get(team.kind, "Others"), []).append(shown)
    for teams in groups.values():
        teams.sort(key=lambda each: each["name"].casefold())
    return {"groups": groups}
