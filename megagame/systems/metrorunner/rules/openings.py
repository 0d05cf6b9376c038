"""Whether a kind of move can be made now, whatever its details."""

from collections.abc import Callable

from megagame.systems.metrorunner.rules import boosts, gains, turn
from megagame.systems.metrorunner.rules.box import Illegal
from megagame.systems.metrorunner.rules.play import Play
from megagame.systems.metrorunner.rules.state import Runner

Rule = Callable[..., None]

_BOOSTS: dict[Rule, str] = {
    boosts.crash_job_boards: boosts.CRASH,
    boosts.viral_marketing: boosts.VIRAL,
    boosts.strong_arm: boosts.STRONG_ARM,
}
_CHECKS: dict[Rule, Callable[[Play, Runner], None]] = {
    turn.move: lambda play, runner: turn.check_moving(play),
    turn.visit: turn.check_visiting,
    turn.collect: lambda play, runner: turn.check_action(play, turn.COLLECT),
    turn.complete: lambda play, runner: turn.check_action(play, turn.COMPLETE),
    turn.cycle: turn.check_cycling,
    turn.hack: turn.check_hacking,
    gains.choose: lambda play, runner: gains.check_choosing(play),
    gains.draw: lambda play, runner: gains.check_drawing(play),
    turn.end_turn: lambda play, runner: turn.check_ending(play),
}


def why_not(play: Play, runner: Runner, rule: Rule) -> str:
    if rule in _BOOSTS:
        return boosts.why_not(play, runner, _BOOSTS[rule])
    try:
        _CHECKS[rule](play, runner)
    except Illegal as why:
        return str(why)
    return ""
