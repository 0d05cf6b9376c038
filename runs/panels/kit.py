from facilities import protection
from megagame.core import ledger
from megagame.core.audiences import EVERYONE, Per
from megagame.core.models import Balance
from megagame.core.panel import Data, Look, panel
from megagame.world import cards
from megagame.world.models import Copy
from megagame.world.roles import CORPORATE, RUNNING_ROLES
from megagame.world.trackers import INCOME, POINTS
from research import technologies
from research.technologies import TECHNOLOGY
from runs import equipment, intel
from runs.panels.notebook import recon_face
from runs.rules.tables import certificate_value


@panel("runs/kit", EVERYONE, Per.SEAT)
def kit(look: Look) -> Data:
    """A seat's cards, but for those that a corporation keeps with its facilities."""
    purse, runs = look.seat.purse_id, look.seat.role in RUNNING_ROLES
    look.follow(Copy, purse)
    look.follow(Balance, purse)
    held = list(cards.held(purse, equipment.EQUIPMENT))
    worn = [copy for copy in held if copy.form == equipment.EQUIPPED]
    corporate, numbers = look.viewer.within(CORPORATE), ledger.values([purse])[purse or ""]
    loot = [] if corporate else cards.held(purse, TECHNOLOGY).filter(form__in=technologies.COPIES)
    return {
        "runs": runs,
        "worn": len(worn),
        "most": equipment.MOST_EQUIPPED,
        "equipment": [
            {
                "id": copy.pk,
                "card": equipment.face(copy.card),
                "permanent": runs and equipment.is_permanent(copy.card),
                "equipped": copy in worn,
                "why_not": "" if copy in worn else equipment.why_not_equip(copy, worn),
            }
            for copy in held
        ],
        "technologies": [
            technologies.face(copy.card)
            | {"form": copy.form}
            | {"discount": technologies.discount(look.scene, copy)}
            for copy in loot
        ],
        "files": [
            {"name": copy.card.name, "text": copy.card.facts["text"]}
            for copy in cards.held(purse, equipment.BLACKMAIL)
        ],
        "certificates": [
            _certificate(look, copy) for copy in cards.held(purse, equipment.CERTIFICATE)
        ],
        "protection": [
            protection.face(c.card)
            for c in cards.held(purse, protection.PROTECTION)
            if not corporate
        ],
        "scouting": [recon_face(c.card) for c in cards.held(purse, intel.RECON) if not runs],
        "points": [
            {"suit": each.name, "points": n} for each in POINTS if (n := numbers[each.name])
        ],
    }


def _certificate(look: Look, copy: Copy) -> Data:
    issuer = copy.card.facts["about"]
    look.follow(Balance, INCOME.name)
    income = ledger.values([issuer])[issuer][INCOME.name]
    return {
        "id": copy.pk,
        "name": copy.card.name,
        "income": income,
        "cash": certificate_value(income, dump=False),
        "dump": certificate_value(income, dump=True),
    }
