"""What the host can overrule. All of it is public, and the player is told."""

from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Delta, Pick, one_of
from megagame.core.kit.models import Clock, Seat
from megagame.core.kit.notices import notify
from megagame.core.kit.offers import player_seats
from megagame.core.kit.scene import Act
from megagame.core.kit.words import signed, whose
from megagame.systems.metrorunner import table
from megagame.systems.metrorunner.commands import choices
from megagame.systems.metrorunner.rules.box import BRUTE_FORCE, COLOURS, CREDIT, TRACKS
from megagame.systems.metrorunner.rules.turn import place_name

MENDABLE = {
    **{each: f"{each} cubes" for each in COLOURS},
    CREDIT: "credits",
    **{each: each for each in (BRUTE_FORCE, *TRACKS)},
}


@command("metro.adjust", seat=Pick(player_seats), what=one_of(*MENDABLE), by=Delta(20))
def adjust(act: Act, seat: Seat, what: str, by: int) -> str:
    """Move cubes or tokens between a player and the supply, or move one of their markers."""
    with table.playing(act, seat.code) as play:
        runner, supply = play.state.runner(seat.code), play.state.supply
        held = runner.markers if what in TRACKS else runner.stock
        most = play.box.tracks[what].last if what in TRACKS else held[what] + supply[what]
        if not 0 <= held[what] + by <= most:
            raise Refused(f"{seat} has {held[what]}, and that can go from 0 to {most}.")
        result = table.result(play)
        held[what] += by
        if what in supply:
            supply[what] -= by
        which = f"{whose(seat)} {MENDABLE[what]}"
        play.story.append(f"The host changed {which} by {signed(by)}, to {held[what]}.")
        if not (is_over := act.clock.status == Clock.Status.FINISHED):
            play.check_line(runner.markers)
    notify(act, seat, table.said(play), table.CITY)
    if is_over and table.result(play) != result:
        table.announce_the_result(act)
    return table.said(play)


@command("metro.place", seat=Pick(player_seats), to=choices.space())
def place(act: Act, seat: Seat, to: choices.Option) -> str:
    """Put a player’s figure on a free space."""
    with table.playing(act, seat.code) as play:
        if to.value in play.state.occupied():
            raise Refused("That space is occupied.")
        if play.state.turn.cycled:
            raise Refused("Wait until the hack is over.")
        play.state.runner(seat.code).space = to.value
        play.story.append(f"The host put {seat} on {place_name(play, play.loop[to.value])}.")
    notify(act, seat, table.said(play), table.CITY)
    return table.said(play)
