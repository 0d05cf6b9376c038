"""Equipment that is planted in facilities, and grows with each."""

import re

from django.db.models import QuerySet

from facilities.models import Facility
from megagame.core.kit import notices
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.core.kit.sheets import name_key
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.wording.rules import Upgrade
from runs import equipment
from runs.models import Infection


def planted(seat_id: str, virus: str) -> QuerySet[Infection]:
    return Infection.objects.filter(seat=seat_id, virus=name_key(virus))


def unplanted(seat_id: str, copy: Copy, facility: Facility) -> str:
    """The virus that this card could plant here, if there is one."""
    rules = equipment.gear(copy.card) if copy.form == equipment.EQUIPPED else None
    viruses = sorted(rules.viruses) if rules else []
    return next((it for it in viruses if not planted(seat_id, it).filter(facility=facility)), "")


def next_version(name: str, upgrade: Upgrade) -> str:
    numbered = re.sub(r"\d+$", lambda number: str(int(number[0]) + 1), name)
    return upgrade.to or (numbered if numbered != name else f"{name} 2")


def plant(act: Act, seat: Seat, copy: Copy, facility: Facility) -> str:
    if not (virus := unplanted(seat.pk, copy, facility)):
        raise Refused(f"{copy} has nothing to plant here.")
    Infection.objects.create(game=act.game, seat=seat, facility=facility, virus=name_key(virus))
    rules = equipment.gear(copy.card)
    if rules and rules.upgrade and planted(seat.pk, virus).count() >= rules.upgrade.installations:
        better = cards.called(act, EQUIPMENT, next_version(copy.card.name, rules.upgrade))
        if better:
            worn = any(each.card == better for each in equipment.equipped(seat.purse_id))
            notices.notify(act, seat, f"Your {copy} is now {better}.", "kit")
            virus = f"{virus}, and {copy} becomes {better}"
            copy.change(card=better, form="" if worn else copy.form)
    return virus
