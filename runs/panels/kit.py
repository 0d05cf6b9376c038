from facilities import protection
from megagame.core.kit import ledger, numbers
from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.models import Balance
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.lingo import Talents
from megagame.running_hot_base.roles import CORPORATE, RUNNING_ROLES
from megagame.running_hot_base.technologies import TECHNOLOGY
from megagame.running_hot_base.trackers import INCOME
from research import technologies
from runs import equipment, intel
from runs.panels.notebook import recon_face
from runs.rules.tables import certificate_value

KINDS = (EQUIPMENT, equipment.BLACKMAIL, equipment.CERTIFICATE, intel.RECON)


@shared
def _hand(look: Look, purse: str | None, kinds: tuple[str, ...]) -> dict[str, list[Copy]]:
    cards.follow(look, purse, *kinds)
    copies = cards.held(purse, *kinds)
    return {kind: [each for each in copies if each.card.kind == kind] for kind in kinds}


@panel("runs/kit", EVERYONE, Per.SEAT)
def kit(look: Look) -> Data:
    """A seat's cards, but for those that a corporation keeps with its facilities."""
    purse, runs = look.seat.purse_id, look.seat.role in RUNNING_ROLES
    corporate = look.viewer.within(CORPORATE)
    kinds = (*KINDS, *(() if corporate else (TECHNOLOGY, protection.PROTECTION)))
    hand = _hand(look, purse, kinds)
    look.follow_numbers(purse, *Talents.of(look).points)
    held = hand[EQUIPMENT]
    worn = [copy for copy in held if copy.form == equipment.EQUIPPED]
    loot = [copy for copy in hand.get(TECHNOLOGY, ()) if copy.form in technologies.COPIES]
    points = numbers.values(look, purse)
    return {
        "runs": runs,
        "worn": len(worn),
        "most": equipment.MOST_EQUIPPED,
        "equipment": [
            {
                "id": copy.pk,
                "card": equipment.face_of_copy(copy),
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
            for copy in hand[equipment.BLACKMAIL]
        ],
        "certificates": [_certificate(look, copy) for copy in hand[equipment.CERTIFICATE]],
        "protection": [protection.face(c.card) for c in hand.get(protection.PROTECTION, ())],
        "scouting": [recon_face(c.card) for c in hand[intel.RECON] if not runs],
        "points": [
            {"suit": each.name, "points": n}
            for each in Talents.of(look).points
            if (n := points[each.name])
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
