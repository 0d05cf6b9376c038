"""A run whose runners are in, as one side sees it."""

from facilities import services as facilities
from facilities.models import Facility
from megagame.core.kit.panel import Data, Look, shared
from megagame.parts import cards
from megagame.running_hot_base.technologies import TECHNOLOGY
from megagame.running_hot_base.wording.effects import sentences
from research import technologies
from research.models import Storage
from runs import equipment, settings, viruses
from runs.models import Infection, Step
from runs.panels import chances, hands
from runs.panels.stories import Side
from runs.play import (
    access,
    sums,
)
from runs.play.table import RunState
from runs.rules.tables import GOOD_COPY


def shown(look: Look, table: RunState, side: Side) -> Data:
    run = table.run
    look.follow(Storage, run.facility_id, run.holding)
    whose = access.spender(table).name if look.scene.setting(settings.OWN_ACCESS) else ""
    if run.step == Step.TECHNOLOGY:
        if (held := access.in_hand(table)) is None:
            return {"accesses": run.accesses, "technology": {"name": "It has gone"}, "attempts": []}
        card = held.copy.card
        return {
            "accesses": run.accesses,
            "whose": whose,
            "technology": technologies.face(card) | {"form": held.copy.form},
            "attempts": [
                _attempt(table, it, technologies.steal_score(card)) for it in access.ATTEMPTS
            ],
        }
    look.follow(Infection, run.facility_id)
    effects = [] if "effect" in run.spent else access.effects(table)
    return {
        "accesses": run.accesses,
        "whose": whose,
        "viruses": [
            {"id": copy.pk, "name": virus}
            for member in hands.in_reach(look, table, side)
            for copy in equipment.equipped(member.seat.purse_id)
            if (virus := viruses.unplanted(member.seat_id, copy, table.facility))
        ],
        "gifts": [sentences(rule.effects) for _, rule in access.gifts(table)]
        if "gift" in effects
        else [],
        "face_down": list(range(len(access.face_down(table)))),
        "face_up": [{"id": each.pk, "name": str(each)} for each in access.face_up(table)],
        "credits": "credits" not in run.spent,
        "effects": effects,
        "effect_text": table.facility.type.effect,
        "targets": _targets(look) if {"spy", "look_up"} & {*effects} else [],
        "locations": [
            {"id": copy.pk, "name": copy.card.name, "facility": copy.detail["facility"]}
            for member in hands.in_reach(look, table, side)
            for copy in cards.held(member.seat.purse_id, TECHNOLOGY)
            if copy.form == technologies.Form.LOCATION
        ],
    }


@shared
def _targets(look: Look) -> list[Data]:
    look.watch(Facility)
    return [{"id": each.pk, "name": each.name} for each in facilities.open_facilities(look.scene)]


def _attempt(table: RunState, name: str, steal: int) -> Data:
    pool = sums.access_pool(table, name)
    bands = access.destroy_bands(table)
    goals = {
        "copy": {1: "weak copy", GOOD_COPY: "good copy"},
        "steal": {steal: "stolen"},
        "destroy": dict(
            zip(bands, ("destroyed", "fewer traces", "few traces", "no trace"), strict=False)
        ),
    }[name]
    return {
        "action": name,
        "pool": chances.dice_pool(pool),
        "able": name != "steal" or access.can(table, "steal"),
        "goals": [
            {"needs": needs, "label": label, "percent": chances.percent(pool.reaches(needs))}
            for needs, label in goals.items()
        ],
    }
