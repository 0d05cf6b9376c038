"""A system, built afresh from each game's sheets."""

from collections.abc import Iterator

from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.command import by_name, declared_in
from megagame.core.kit.models import GameRow, Holder, Seat
from megagame.core.kit.part import EVERY_PHASE, Part, assemble, switched
from megagame.core.kit.sheets import REMOVED, Base, fold
from megagame.core.kit.system import Phase, Setting, Shaping, System, Told
from megagame.parts.cards.part import Cards
from megagame.parts.control import Control
from megagame.parts.desk.part import Desk
from megagame.parts.inbox.part import Inbox
from megagame.parts.messages.part import Messages
from megagame.parts.practice import Practice
from megagame.parts.press.part import Press
from megagame.parts.roster.part import Roster
from megagame.parts.roster.terms import Purse
from megagame.parts.settings import Settings
from megagame.parts.trades.part import Trades
from megagame.parts.turns import Turns
from megagame.parts.upkeep.part import Upkeep
from megagame.systems.custom import bots, loading, pages, sheets, switches
from megagame.systems.custom.commands import cards as card_commands
from megagame.systems.custom.commands import control, motions, numbers, orders
from megagame.systems.custom.design.whole import Design, Terms
from megagame.systems.custom.formulas.lexicon import PLACE, SEAT, TEAM, WORLD, family
from megagame.systems.custom.models import Motion, Order
from megagame.systems.custom.panels import control as control_panels
from megagame.systems.custom.panels import motions as motion_panels
from megagame.systems.custom.play import boards, hands, rules, seeing
from megagame.systems.custom.play import motions as voting
from megagame.systems.custom.play import orders as resolving

# The clock's, until a pack has been laid; and the upkeep part's, in a game that has no such phase.
SETTING_UP, NO_UPKEEP = Phase("setting up", "Setting up"), Phase("no upkeep", "Upkeep")
DEMOS = {"custom": "The Quiet Sky", "convoy": "The Long Passage", "committee": "High Water"}
PITCHES = {
    "custom": "From a workbook: nations and a visitor",
    "convoy": "From a workbook: a convoy and a traitor",
    "committee": "From a workbook: a crisis committee",
}


def _label(name: str) -> str:
    return name.rpartition(":")[2].replace("_", " ").capitalize()


def _narrate(now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
    if isinstance(now, Order) and now.result and not getattr(then, "result", None):
        yield Told(f"{now.seat} has seen what came of {now.name}.", secret=True)
    if (
        isinstance(then, Order)
        and then.state in Order.OPEN
        and getattr(now, "state", "") not in Order.OPEN
    ):
        yield Told(f"{then} is waiting to resolve again.", [then.seat])
    if isinstance(now, Holder) and isinstance(then, Holder) and now.team_id != then.team_id:
        yield Told(f"{then} belongs to {then.team or 'nobody'} again.")
    if isinstance(now, Motion) and isinstance(then, Motion) and now.state != then.state:
        yield Told(f"The vote on “{then}” is {then.state} again.")


def _own_rules(design: Design) -> Terms:
    commands = declared_in(orders, card_commands, motions, control) | by_name(numbers.edit)
    return Terms(
        design=design,
        commands=commands,
        settings=[resolving.BY_LOT],
        sheets=sheets.OWN,
        decks={sheets.CARDS: boards.CARD},
        checks=[loading.check],
        set_up=[loading.load],
        invariants=[loading.faults],
        opening={EVERY_PHASE: [rules.open_phase, voting.convene]},
        closing={EVERY_PHASE: [rules.close_phase]},
        ending=[rules.end_game],
        narrate=[_narrate],
        waits=[motion_panels.waits, control_panels.waits, control_panels.broken],
        printouts={"paper": "The game as it stands"},
        rescue={"paper": "Print the game as it stands"},
        styles=["css/custom/table.css"],
    )


def _roster(design: Design) -> Roster:
    return Roster(
        sheet=sheets.ROSTER,
        teams=sheets.TEAMS,
        purses={role: Purse(f"{SEAT}:{role}", ()) for role in design.cast.of(SEAT)},
        free_form=TEAM,
        belongs={switches.PRESS: switches.PRESS},
        may_be_alone=[switches.PRESS],
        tab="numbers",
    )


def _press(design: Design) -> Press:
    """Whichever teams have a seat whose role is press are its outlets."""
    writers = (
        line for it, line in design.cast.lines.items() if it.sort == f"{SEAT}:{switches.PRESS}"
    )
    teams = (it for line in writers for it in design.lexicon.things.get(fold(line["team"]), ()))
    return Press(
        writers=[switches.PRESS], tipped=sorted({switches.PRESS, *(it.sort for it in teams)})
    )


def _secrets(design: Design, seat: Seat) -> list[str]:
    team = design.cell(TEAM, seat.team.code, "secret") if seat.team else ""
    return [*filter(None, [design.cell(SEAT, seat.code, "secret"), team])]


def custom(rows: Base) -> System:
    design = Design(rows)
    timetable, on, press = design.timetable, switches.of(design), _press(design)
    phases = timetable.phases or [SETTING_UP]
    trackers = [each.measure.tracker for each in design.tallies.values()]
    last_turn = Setting("last_turn", "The last turn, or 0 to play on", timetable.last_turn, 0, 999)
    # Before upkeep commits itself, and so before the rules for the end of the phase.
    bell = {EVERY_PHASE: [resolving.ring_bell, voting.ring_bell]}
    trades = Trades(
        points=[each for each in trackers if each.currency],
        points_label="Currencies",
        goods=hands.Tradable(),
        tab="numbers",
    )
    upkeep = Upkeep(
        phase=timetable.upkeep or NO_UPKEEP,
        extras=rules.stage,
        committed=rules.committed,
        prompts=[press.prompts],
    )
    roles = {role: _label(role) for role in (CONTROL, *design.cast.of(SEAT))}
    return assemble(
        [
            *(Turns(), Control(), Inbox(), Practice(), _roster(design)),
            Settings(world="The world", numbers={}),
            *(Part(closing=bell, settings=[last_turn]), upkeep, _own_rules(design), Cards()),
            switched(press, on[switches.PRESS]),
            switched(Desk(), on[switches.ASKING]),
            switched(
                Messages(channels=[Messages.team_channels], closable=phases), on[switches.MESSAGES]
            ),
            switched(trades, on[switches.TRADES]),
            switched(Part(commands=by_name(numbers.pay)), on[switches.PAYMENTS]),
        ],
        rows=rows,
        shaping=Shaping(
            [REMOVED, *(it.name for it in (sheets.TEAMS, sheets.ROSTER, *sheets.OWN))], custom
        ),
        label="Your own game",
        pitches=PITCHES,
        credit="",
        pack_guide="workbook.md",
        demos=DEMOS,
        demo_fills_in=False,
        roles=roles,
        trackers=trackers,
        holder_kinds={
            it: "The world" if it == WORLD else _label(it)
            for it in design.cast.sorts
            if family(it) != PLACE
        },
        phases=phases,
        last_turn=last_turn,
        page_for=pages.page_for(press),
        projector=pages.PROJECTOR,
        seen_by=seeing.seen_by,
        derived=boards.derived,
        shared_purses=True,
        secrets_of=lambda seat: _secrets(design, seat),
        public_pictures={design.map.picture},
        bots=bots.for_game(design),
    )


CUSTOM = custom({})
