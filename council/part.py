from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from council import settings, sheets, sittings, votes, waits
from council.commands import agenda, custom, seating, voting
from council.models import Agenda, Ballot, Councillor, State
from council.panels import chamber, desk
from council.terms import Terms
from megagame.core.kit.audiences import seats
from megagame.core.kit.clock import countdown
from megagame.core.kit.command import declared_in
from megagame.core.kit.models import GameRow
from megagame.core.kit.panel import Data, Look, Opener
from megagame.core.kit.part import Step
from megagame.core.kit.rooms import Room
from megagame.core.kit.system import Told
from megagame.parts.cards.part import Cards
from megagame.parts.roster.part import Roster
from megagame.parts.settings import Settings
from megagame.parts.upkeep.part import Upkeep


@dataclass(kw_only=True, eq=False)
class Council(Terms):
    """Its laws go on the turn's sheet."""

    control_desk = desk.council_desk
    drafts = chamber.drafts
    floor = chamber.council
    gallery = chamber.gallery
    laws = chamber.laws
    on_the_projector = chamber.chamber
    roll = desk.members
    check_announced = staticmethod(votes.check_announced)

    needs = (Roster, Settings, Cards, Upkeep)
    precedes = (Cards, Upkeep)

    def __post_init__(self) -> None:
        self.openers = [Opener(chamber.drafting, "Propose a law", "landmark")]
        self.decks = {sheets.AGENDAS: sittings.AGENDA}
        labels = {"agenda": self.agenda.label, "weight": self.weight.label}
        self.settings = [replace(s, label=s.label.format(**labels)) for s in settings.SETTINGS]
        self.commands = declared_in(agenda, custom, voting, seating)
        self.sheets, self.set_up = [sheets.AGENDAS], [sheets.load]
        self.opening = {self.agenda.name: [sittings.convene]}
        self.closing = closing = defaultdict[str, list[Step]](list)
        closing[self.agenda.name].append(sittings.settle_agenda)
        closing[self.voting.name].append(votes.ring_bell)
        closing[self.results.name].append(votes.announce_all)
        self.timers, self.rearm = [votes.deadlines], [votes.rearm]
        self.invariants, self.narrate = [sittings.faults, votes.faults], [_narrate]
        self.waits, self.concerns = waits.WAITS, [waits.concerns]
        self.player_lookups = [chamber.drafting, chamber.one_agenda, chamber.old_laws]
        self.control_lookups = [desk.held_over, chamber.old_laws]
        self.rooms = [_chamber]
        self.styles = ["css/council/agendas.css"]

    @staticmethod
    def undecided(look: Look) -> list[Data]:
        """The votes whose laws aren't on the sheet yet."""
        look.watch(Agenda)
        return [
            {"title": each.title, "announced": countdown(look.scene, each.announce_at)}
            for each in sittings.agendas(look.scene, State.COUNTED)
        ]


def _chamber(look: Look) -> Iterator[Room]:
    seated = seats(*Councillor.objects.filter(game=look.game).values_list("seat", flat=True))
    yield Room("council", "Council chamber", "Council", seated)
    yield Room("council voice", "Council chamber", "Council", seated, voice=True)


def _narrate(now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
    match now, then:
        case Agenda(), Agenda() if now.state != then.state:
            yield Told(f"“{then}” goes back to: {then.get_state_display()}.")
            if now.winner is not None and then.winner is None:
                yield Told(f"Everyone has seen how “{now}” was decided.", secret=True)
        case Agenda(), None if now.card_id:
            yield Told(f"The Chair has seen “{now}”, which will be dealt again.", secret=True)
        case Ballot(), None:
            yield Told(f"{now.seat} can vote on “{now.agenda}” again.", [now.seat])
