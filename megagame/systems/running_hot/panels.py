from django.db.models import Q

from megagame.core.audiences import EVERYONE, Per
from megagame.core.models import Balance, Holder
from megagame.core.panel import Data, Look, panel
from megagame.core.panels import numbers
from megagame.systems.running_hot import upkeep
from megagame.systems.running_hot.models import Item, Sheet
from megagame.world import roles
from megagame.world.panels import HEADINGS, tables

_RUNNER = {
    "setup": "Find work, pick your crew and equip your gear. You can name a target now.",
    "action": "Name a target and go in. A run that isn't in by the bell has failed.",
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
        "setup": "Talk to the other researchers, and check where your technologies are kept.",
        "action": "Go to the research table.",
    },
    roles.RUNNER: _RUNNER,
    roles.FREELANCER: _RUNNER,
    roles.PRESS: {
        "setup": "Work the room. Somebody is dying to tell you something.",
        "action": "Watch the Council and the runs, and take your story to Control.",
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


@panel("running_hot/team_statement", EVERYONE, Per.SEAT)
def team_statement(look: Look) -> Data:
    """What the last Team Time did to this seat and its team. It stays up through Setup."""
    look.watch(Sheet)
    turn = look.clock.turn - (look.clock.phase == "setup")
    sheet = upkeep.sheets(look.scene).filter(turn=turn, committed=True).first()
    if sheet is None:
        return {"waiting": look.clock.phase == "team_time"}
    seat = look.seat
    team = Q(team=seat.team_id) if seat.team_id else Q(pk=seat.purse_id)
    ours = Holder.objects.filter(team | Q(kind=roles.WORLD), game=look.game).in_bulk()
    lines = [
        {
            "name": holder.name,
            "label": look.scene.system.tracker(result["tracker"]).label,
            **{name: result[name] for name in ("before", "after")},
            # Why the city's numbers moved is Control's to announce, or not.
            "reason": "" if holder.kind == roles.WORLD else result["reason"],
        }
        for result in sheet.results
        if (holder := ours.get(result["holder"]))
        and numbers.may_see(look, holder, result["tracker"])
    ]
    return {"turn": turn, "lines": lines}


@panel("running_hot/sheet")
def sheet(look: Look) -> Data:
    look.watch(Sheet, Item, Balance)
    turn = upkeep.working_turn(look.scene)
    changes = upkeep.plan(look.scene, turn)
    after = {(each.item.holder_id, each.item.tracker): each.after for each in changes}
    holders = numbers.holders(look, Holder.objects.filter(kind__in=HEADINGS))
    for holder in holders:
        for number in holder["numbers"]:
            number["after"] = after.get((holder["id"], number["tracker"]), number["value"])
    return {
        "turn": turn,
        "prepared": upkeep.sheets(look.scene).filter(turn=turn).exists(),
        "just_committed": turn > look.clock.turn,
        "tables": tables(holders),
        "lines": [
            {
                "id": item.pk,
                "name": item.holder.name,
                "colour": item.holder.colour,
                "label": look.scene.system.tracker(item.tracker).label,
                "reason": item.reason,
                "struck": item.struck,
                "delta": delta,
                "before": before,
                "after": result,
            }
            for item, delta, before, result in changes
            if delta or item.kind != Item.Kind.HEALING
        ],
    }


@panel("running_hot/sheet_call")
def sheet_call(look: Look) -> Data:
    look.watch(Sheet)
    waiting = upkeep.sheets(look.scene).filter(committed=False).first()
    return {"turn": waiting.turn if waiting else None}
