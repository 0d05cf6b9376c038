from council.panels import chamber
from megagame.core.kit import audiences, numbers
from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.panel import Data, Look, panel
from megagame.running_hot_base import roles

_RUNNER = {
    "setup": "Find work, pick your crew and equip your gear. You can name a target now.",
    "action": "You have one action: a run, work or recovery. A run must be in by the bell.",
}
GUIDANCE = {
    roles.CEO: {
        "setup": "Take your seat at the Council, hire runners and order any new facility.",
        "action": "Vote at the Council. Keep your word, or be seen to.",
    },
    roles.SECURITY: {
        "setup": "Buy and install cards, set budgets and choose where to direct.",
        "action": "Runs against you appear here. Budgets are fixed once the first one starts.",
    },
    roles.RESEARCH: {
        "setup": "Spend your points in the Lab, and trade with the other researchers.",
        "action": "Make equations at the research table.",
    },
    roles.RUNNER: _RUNNER,
    roles.FREELANCER: _RUNNER,
    roles.PRESS: {
        "setup": "Work the room. Somebody is dying to tell you something.",
        "action": "Watch the Council and the runs, and get the story out.",
    },
    roles.GOVERNMENT: {
        "setup": "Remind the CEOs what Westminster expects of them.",
        "action": "Watch the Council, and keep an eye on Stability and Civil Unrest.",
    },
}


@panel("running_hot/guidance", EVERYONE, Per.ROLE_IN_TEAM)
def guidance(look: Look) -> Data:
    phase, status = look.clock.phase, look.clock.status
    text = {
        "waiting": "Not started yet. Your briefing stays in the Team tab.",
        "finished": "The game is over. Thank you for playing.",
    }.get(status) or GUIDANCE[look.viewer.role or ""].get(phase, "Go back to your team's table.")
    return {"text": text, "paused": status == "paused"}


@panel("running_hot/red_box", audiences.roles(roles.GOVERNMENT))
def red_box(look: Look) -> Data:
    """What the government must keep an eye on."""
    city = numbers.holders(look, lambda each: each.kind == roles.WORLD)
    return {"numbers": city[0]["numbers"], "laws": chamber.laws.build(look)["laws"][:3]}


@panel("running_hot/gang", roles.RUNNERS, Per.TEAM)
def gang(look: Look) -> Data:
    team = look.viewer.team_id
    mates = numbers.of(look, (it for it in numbers.of_team(look, team) if it.kind == roles.RUNNER))
    return {"tables": numbers.tables(look, mates if team else [])}
