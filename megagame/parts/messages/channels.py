"""Channels, and the phases in which players are kept to them."""

from collections.abc import Iterator

from megagame.core.kit.audiences import CONTROL, Viewer, team_key
from megagame.core.kit.panel import Look, shared
from megagame.core.kit.scene import Scene
from megagame.core.models import Clock, Team
from megagame.parts.messages.terms import Channel, Terms


def of_teams(look: Look, viewer: Viewer) -> Iterator[Channel]:
    teams = Team.objects.filter(game=look.game).exclude(code__startswith=Team.OF_ONE)
    for team in teams if viewer.is_control else teams.filter(pk=viewer.team_id):
        yield Channel(team_key(team.pk), team.name, frozenset({team_key(team.pk)}))


@shared
def _of(look: Look, viewer: Viewer) -> dict[str, Channel]:
    found = (each for source in Terms.of(look).channels for each in source(look, viewer))
    return {each.key: each for each in found if viewer.within(each.audience)}


def of(look: Look, viewer: Viewer | None = None) -> dict[str, Channel]:
    """By key, those that the viewer is in."""
    viewer = viewer or look.viewer
    return _of(look, Viewer(CONTROL) if viewer.is_control else viewer)


def why_closed(scene: Scene) -> str:
    """What to tell players, if in this phase they may write only in channels and to Control."""
    terms = Terms.of(scene)
    if not terms.closable or scene.clock.status == Clock.Status.WAITING:
        return ""
    if not scene.setting(terms.closing_in(scene.phase)):
        return ""
    return (
        f"In {scene.phase.label} you can write only to your own team and to {terms.control_name}."
    )
