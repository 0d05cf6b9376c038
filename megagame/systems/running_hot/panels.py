from council.panels import chamber
from megagame.core import audiences
from megagame.core.audiences import EVERYONE, Per
from megagame.core.panel import Data, Look, panel, shared, still
from megagame.core.panels import numbers
from megagame.world import roles, staging
from megagame.world.models import Sheet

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
        "waiting": "Not started yet. Read your briefing in the Team tab, and find your team.",
        "finished": "The game is over. Thank you for playing.",
    }.get(status) or GUIDANCE[look.viewer.role or ""].get(phase, "Go back to your team's table.")
    return {"text": text, "paused": status == "paused"}


voice = still("running_hot/voice", EVERYONE)


@panel("running_hot/red_box", audiences.roles(roles.GOVERNMENT))
def red_box(look: Look) -> Data:
    """What the government must keep an eye on."""
    city = numbers.holders(look, lambda each: each.kind == roles.WORLD)
    return {"numbers": city[0]["numbers"], "laws": chamber.laws.build(look)["laws"][:3]}


@shared
def _committed(look: Look, turn: int) -> Sheet | None:
    look.watch(Sheet)
    return staging.sheets(look.scene).filter(turn=turn, committed=True).first()


@panel("running_hot/team_statement", EVERYONE, Per.SEAT)
def team_statement(look: Look) -> Data:
    """What the last Team Time did to this seat and its team. It stays up through Setup."""
    turn = look.clock.turn - (look.clock.phase == "setup")
    if (sheet := _committed(look, turn)) is None:
        return {"waiting": look.clock.phase == "team_time"}
    seat, tracker = look.seat, look.scene.system.tracker
    ours = {
        each.pk: each
        for each in numbers.everyone(look)
        if each.kind == roles.WORLD or each == seat.purse or (seat.team and each.team == seat.team)
    }
    lines = [
        {
            "name": holder.name,
            **{name: result[name] for name in ("label", "before", "after")},
            # Why the city's numbers moved is Control's to announce, or not.
            "reason": "" if holder.kind == roles.WORLD else result["reason"],
        }
        for result in sheet.results
        if (holder := ours.get(result["holder"]))
        and (result["tracker"] is None or numbers.may_see(look, holder, tracker(result["tracker"])))
    ]
    return {"turn": turn, "lines": lines}
