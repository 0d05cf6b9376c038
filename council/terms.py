from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from megagame.core.kit.command import during
from megagame.core.kit.part import Part
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Phase, Tracker


@dataclass(kw_only=True, eq=False)
class Terms(Part):
    # When the agenda is set, when it is voted on, and by whose end every result is announced.
    agenda: Phase
    voting: Phase
    results: Phase
    # The role that sits by right and takes turns in the Chair, and what it votes with.
    members: str
    weight: Tracker
    # The kinds of holder that an effect may name all of, and an effect to show as an example.
    groups: Sequence[str]
    example: str
    tab: str = "now"
    control_tab: str = "council"


class Stage(StrEnum):
    AGENDA = "agenda"
    VOTING = "voting"
    RISEN = "risen"


def stage(scene: Scene) -> Stage:
    terms = Terms.of(scene)
    stages = {terms.agenda.name: Stage.AGENDA, terms.voting.name: Stage.VOTING}
    return stages.get(scene.clock.phase, Stage.RISEN)


def setting_the_agenda(act: Act) -> None:
    during(Terms.of(act).agenda.name)(act)
