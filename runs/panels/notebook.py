"""Reconnaissance, and the notebook that it fills."""

from facilities import services as facilities
from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.models import Holder
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.roles import CORPORATION, RUNNERS, RUNNING_ROLES
from megagame.running_hot_base.technologies import TECHNOLOGY
from research import technologies
from runs import intel, rules
from runs.commands import recon
from runs.models import Deed, Intel
from runs.panels.chances import percent
from runs.panels.own import deeds_done, runner


def recon_face(card: Card) -> Data:
    facts, shown = card.facts, card.facts["reveals"] or 1
    reveals = {
        recon.PROTECTION: f"See a facility's {count(shown, 'outermost card')}.",
        recon.CONTENTS: f"Locate {count(shown, 'technology', 'technologies')} in a facility.",
        recon.RESEARCH: "Find where a technology is kept"
        + (f", among {shown} facilities." if shown > 1 else "."),
    }
    needed = count(facts["successes"] or 1, "success", "successes")
    terms = [
        reveals[facts["kind"]],
        facts["skill"] and f"Roll {facts['skill'].title()} for {needed}.",
        facts["skill"] and facts["warns"] == "yes" and "Failure warns Security.",
        facts["use_cost"] and f"Each use costs {facts['use_cost']}.",
    ]
    category = facts["category"].replace("_", " ")
    return {
        "name": card.name,
        "category": category,
        "effect": " ".join(filter(None, terms)),
        "automatic": True,
    }


@shared
def _recon_cards(look: Look, purse: str | None) -> list[Copy]:
    cards.follow(look, purse, intel.RECON)
    return list(cards.held(purse, intel.RECON))


@panel("runs/scouting", RUNNERS, Per.SEAT)
def scouting(look: Look) -> Data:
    me = runner(look)

    def chance(facts: Data) -> float:
        dice = me.total(facts["skill"]) if facts["skill"] else None
        return (
            1
            if dice is None
            else rules.chance_of(facts["successes"] or 1, dice, rules.sides(me.wounds))
        )

    return {
        "in_setup": look.clock.phase == "setup",
        "results": [
            {"text": each.text, "dice": each.dice}
            for each in deeds_done(look)
            if each.kind == Deed.Kind.RECON
        ],
        "cards": [
            {
                "id": copy.pk,
                "card": recon_face(copy.card),
                "left": recon.uses_left(look.scene, copy),
                "percent": percent(chance(copy.card.facts)),
            }
            for copy in _recon_cards(look, look.seat.purse_id)
        ],
    }


@panel("runs/scout", RUNNERS, Per.SEAT)
def scout(look: Look) -> Data:
    """What one reconnaissance card can be aimed at."""
    copy = cards.held(look.seat.purse_id, intel.RECON).filter(pk=look.query.get("card")).first()
    if copy is None:
        return {}
    data = {"id": copy.pk, "card": recon_face(copy.card)}
    if copy.card.facts["kind"] != recon.RESEARCH:
        places = facilities.open_facilities(look.scene)
        return data | {
            "facilities": [
                {"id": f.pk, "name": f.name, "kind": "" if f.is_plot else f.owner.name}
                for f in places
            ]
        }
    return data | {
        "corporations": list(
            Holder.objects.filter(game=look.game, kind=CORPORATION).values("id", "name")
        ),
        "technologies": list(technologies.published(look.scene).values("id", "name")),
    }


@panel("runs/old_notes", EVERYONE, Per.SEAT)
def old_notes(look: Look) -> Data:
    look.follow(Intel, look.seat.pk)
    notes, pages = paged(look, Intel.objects.filter(seat=look.seat))
    return {
        "intel": [
            {
                "id": each.pk,
                "title": each.title,
                "turn": each.turn,
                "looks": each.looks,
                "lines": [
                    {"name": i["name"], "card": i["face"] if i.get("read") else None}
                    for i in each.items
                ],
            }
            for each in notes
        ],
        "pages": pages,
    }


@panel("runs/notebook", EVERYONE, Per.SEAT)
def notebook(look: Look) -> Data:
    cards.follow(look, look.seat.purse_id, TECHNOLOGY)
    locations = cards.held(look.seat.purse_id, TECHNOLOGY).filter(form=technologies.Form.LOCATION)
    return old_notes.build(look) | {
        "runs": look.seat.role in RUNNING_ROLES,
        "locations": [{"name": copy.card.name, **copy.detail} for copy in locations],
    }
