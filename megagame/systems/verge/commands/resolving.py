"""A conflict, from calling it to ranking its sides."""

from megagame.core.kit.audiences import CONTROL_ONLY
from megagame.core.kit.command import Gate, players
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Pick, Whole
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count, listed
from megagame.systems.verge import changes, network, rules, table
from megagame.systems.verge.conflicts import MOST_DICE, Fight
from megagame.systems.verge.models import Conflict, Element, Side, Step
from megagame.systems.verge.table import in_play, in_the_spotlight, move


def at(*steps: Step) -> Gate:
    def gate(act: Act) -> None:
        in_play(act)
        if (fight := Fight.now(act)) is None or fight.conflict.step == Step.OVER:
            raise Refused("No conflict is under way.")
        if fight.conflict.step not in steps:
            raise Refused(f"Not now: the conflict is at “{Step(fight.conflict.step).label}”.")

    return gate


def _fight(act: Act) -> Fight:
    fight = Fight.now(act)
    assert fight
    return fight


def _side(fight: Fight, seat: Seat) -> Side:
    if (side := fight.side(seat.pk)) is None:
        raise Refused(f"{seat} isn't in this conflict.")
    return side


def _go(act: Act, seat: Seat | None = None) -> tuple[Fight, Side]:
    fight = _fight(act)
    side, current = _side(fight, seat or act.player), fight.conflict.current
    if len(fight.sides) < 2:
        raise Refused("Wait for the GM to name a defender.")
    if current not in (None, side.seat) and not act.waives_phase:
        raise Refused(f"It is {current}’s go.")
    return fight, side


def _dice(number: int) -> str:
    return count(number, "die", "dice")


def _bring(act: Act, fight: Fight, seat: Seat, node: Element | None) -> str:
    if node is None:
        raise Refused(f"{seat} has no living character.")
    return f"{node}, for {_dice(fight.enter(act, seat, node).dice)}."


@move("conflict", when=[in_the_spotlight])
def call(act: Act) -> str:
    """Bring out the dice. The focus player's character is activated for free."""
    if Fight.now(act):
        raise Refused("A scene has one conflict.")
    now = table.spotlight(act)
    assert now
    table.drop_asks(act, "a conflict has been called")
    fight = Fight(act, Conflict.objects.create(game=act.game, turn=now.turn))
    character = network.character_of(act, now.focus)
    said = f"A conflict. {now.focus} activates {_bring(act, fight, now.focus, character)}"
    return table.tell(act, now.focus, said, table.CONFLICT)


@move("defend", who=CONTROL_ONLY, when=[at(Step.ACTIVATING)], node=Pick(network.nodes))
def defend(act: Act, node: Element) -> str:
    """Name the node that stands in the way. If it is a character, its player takes that side."""
    seat = node.owner if node.character else act.player
    said = f"{seat} defends with {_bring(act, _fight(act), seat, node)}"
    return table.tell(act, [seat, *table.players_behind(node)], said, table.CONFLICT)


@move("join", who=players, when=[at(Step.ACTIVATING)])
def join(act: Act) -> str:
    """Take a side of your own in someone else's conflict."""
    character = network.character_of(act, act.player)
    return f"{act.player} joins in with {_bring(act, _fight(act), act.player, character)}"


@move(
    "activate",
    when=[at(Step.ACTIVATING, Step.AMPLIFYING)],
    node=Pick(network.nodes),
    edge=Pick(network.edges, optional=True),
)
def activate(act: Act, node: Element, edge: Element | None) -> str:
    """Activate a helper, by its best edge unless you name one. After the roll, its dice join in."""
    fight, side = _go(act)
    if node.pk in fight.activated:
        raise Refused(f"{node} has been activated already.")
    if not (ways := [each for each in fight.helpers(side) if each.node == node]):
        raise Refused(f"{node} is neither yours nor next to a node that you have activated.")
    if (way := next((each for each in ways if edge in (None, each.edge)), None)) is None:
        raise Refused(f"“{edge}” doesn't bring {node} in.")
    cost, gained = rules.helper_cost(len(side.nodes) - 1), min(way.dice, MOST_DICE - side.dice)
    table.pay(act, side.seat, cost, f"To activate {node}")
    side.change(nodes=[*side.nodes, node.pk], dice=side.dice + gained)
    role = " as an attacker" if way.attacks else ""
    said = f"{side.seat} pays {cost} to activate {node}{role}, for {_dice(gained)}."
    used = [node]
    if way.drains and way.edge:
        used.append(way.edge)
        said += f" It is no friend, and its edge is now {network.mark(way.edge, rules.DRAIN)}."
    table.tell(act, table.players_behind(*used), said, table.page_of(node))
    if fight.conflict.step == Step.AMPLIFYING:
        faces = [*side.faces, *fight.roll(side, gained)]
        side.change(faces=faces, frequency=side.frequency or rules.signal(faces).frequency)
        said += f" The signal is {_signal(side)}."
    fight.go_on_from(side, passed=False)
    return said


def _signal(side: Side) -> str:
    return f"{side.strength} strong, on {side.frequency}s" if side.strength else "silent"


@move(
    "pass",
    when=[at(Step.ACTIVATING, Step.AMPLIFYING, Step.EFFECTS)],
    seat=Pick(table.seats, optional=True),
)
def pass_(act: Act, seat: Seat | None) -> str:
    """Let your go pass, or take no effect. The GM may name the seat whose go it is."""
    fight, side = _go(act, seat if act.overrules else None)
    if side.seat != act.player:
        table.tell(act, side.seat, f"{act.player} has passed for you.", table.CONFLICT)
    if fight.conflict.step == Step.EFFECTS:
        return f"{side.seat} takes no effect.{changes.effect_taken(act, side.seat)}"
    fight.go_on_from(side, passed=True)
    return f"{side.seat} passes."


@move("roll", when=[at(Step.ACTIVATING)])
def roll(act: Act) -> str:
    """Roll every side's dice, once all have passed. The GM may make the final call sooner."""
    fight = _fight(act)
    if len(fight.sides) < 2:
        raise Refused("A conflict needs two sides.")
    if not act.overrules and (_side(fight, act.player) and fight.conflict.current):
        raise Refused(f"{fight.conflict.current} may still want more dice.")
    _cut_short(act, fight, f"{act.player} has made the final call, and the dice are rolled.")
    for side in fight.sides:
        faces = fight.roll(side, side.dice)
        choice = len(set(faces)) > 1
        side.change(faces=faces, frequency=None if choice else rules.signal(faces).frequency)
    fight.begin(Step.SIGNAL)
    _once_all_have_chosen(fight)
    rolled = (
        f"{s.seat} rolls {' '.join(map(str, sorted(s.faces))) or 'nothing'}" for s in fight.sides
    )
    return f"{listed(rolled)}."


def _cut_short(act: Act, fight: Fight, text: str) -> None:
    table.tell(act, (each.seat for each in fight.sides if not each.passed), text, table.CONFLICT)


def _once_all_have_chosen(fight: Fight) -> None:
    if all(side.frequency is not None for side in fight.sides):
        fight.begin(Step.AMPLIFYING)


@move("signal", when=[at(Step.SIGNAL)], frequency=Whole(1, rules.SIDES))
def signal(act: Act, frequency: int) -> str:
    """Choose which face is your signal. The strongest wins, but the highest narrates."""
    fight = _fight(act)
    side = _side(fight, act.player)
    if side.frequency is not None:
        raise Refused("You have chosen your signal.")
    if frequency not in side.faces:
        raise Refused(f"You rolled no {frequency}s.")
    side.change(frequency=frequency)
    fight.note()
    _once_all_have_chosen(fight)
    return f"{side.seat}’s signal is {_signal(side)}."


@move("amplify", when=[at(Step.AMPLIFYING)], burn=Pick(network.edges, optional=True))
def amplify(act: Act, burn: Element | None) -> str:
    """Reroll your noise. A player burns a friendly edge of their character's; the GM pays."""
    fight, side = _go(act)
    if not (noise := rules.noise(side.faces, side.frequency or 0)):
        raise Refused("You have no noise to reroll.")
    if side.seat.is_control:
        if burn:
            raise Refused("The GM can't burn a relationship, but may pay for a reroll.")
        table.pay(act, side.seat, rules.REROLL_COST, "For a reroll")
        said = f"{side.seat} pays {rules.REROLL_COST} to amplify."
    elif burn is None or burn not in fight.friends(side):
        raise Refused("To amplify, burn a friendly relationship of your character's.")
    else:
        said = f"{side.seat} burns “{burn}”, now {network.mark(burn, rules.DRAIN)}."
        table.tell(act, table.players_behind(burn), said, table.page_of(burn))
    side.change(
        faces=rules.amplified(side.faces, side.frequency or 0, fight.roll(side, len(noise)))
    )
    fight.go_on_from(side, passed=False)
    return f"{said} The signal is {_signal(side)}."


@move("close", who=CONTROL_ONLY, when=[at(Step.AMPLIFYING)])
def close(act: Act) -> str:
    """Call the rolling to a close, and rank the sides."""
    fight = _fight(act)
    _cut_short(act, fight, f"{act.player} has called the rolling to a close.")
    fight.close(act)
    ranking = ", then ".join(f"{side.seat} ({_signal(side)})" for side in fight.ranked)
    if fight.conflict.step == Step.OVER:
        return f"The dice stand: {ranking}. Nobody is weaker, and {fight.narrator.seat} narrates."
    return f"The dice stand: {ranking}."


@move("call_off", who=CONTROL_ONLY, when=[in_play], offered=lambda act: bool(Fight.now(act)))
def call_off(act: Act) -> str:
    """Drop this scene's conflict, so that there can be another. What was spent stays spent."""
    if (fight := Fight.now(act)) is None:
        raise Refused("No conflict is under way.")
    table.drop_asks(act, "the conflict is called off")
    fight.conflict.sides.all().delete()
    fight.conflict.delete()
    return table.tell(act, fight.seats, "The conflict is called off.")
