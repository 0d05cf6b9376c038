"""What this phase is for, what follows it, and who is who."""

from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.panel import Data, Look, panel, seats
from megagame.systems.custom.formulas.lexicon import SEAT, TEAM
from megagame.systems.custom.play.boards import design_of


@panel("custom/timetable", EVERYONE)
def timetable(look: Look) -> Data:
    scene, clock = look.scene, look.clock
    if clock.status == "finished":
        return {}
    minutes, last = scene.phase.minutes, scene.system.last_turn
    return {
        "phase": scene.phase.label,
        "instructions": design_of(look).timetable.instructions[minutes.name] if minutes else "",
        "turn": clock.turn,
        "last_turn": last and scene.setting(last),
        "phases": [
            {
                "label": each.label,
                "now": each.name == clock.phase,
                "minutes": scene.setting(each.minutes)
                if each.minutes and (look.viewer.is_control or not each.hides_time)
                else None,
            }
            for each in scene.system.phases_in(clock.turn)
        ],
    }


@panel("custom/who_is_who", EVERYONE)
def who_is_who(look: Look) -> Data:
    design, groups = design_of(look), dict[str, Data]()
    for seat in (each for each in seats(look).values() if not each.is_control):
        team = seat.side
        about = design.cell(TEAM, team.code, "about") if team else ""
        group = groups.setdefault(
            team.name if team else "",
            {
                "name": team.name if team else "",
                "colour": seat.colour if team else "",
                "about": about,
                "seats": [],
            },
        )
        role = look.scene.system.roles[seat.role]
        group["seats"].append(
            {"name": seat.name, "role": role, "about": design.cell(SEAT, seat.code, "about")}
        )
    return {"groups": [*groups.values()]}
