"""The game as it stands, one team to a page, for carrying on without the server."""

from council import sittings
from council.models import State
from facilities.panels.defences import describe
from megagame.core.kit import clock, numbers
from megagame.core.kit.models import Holder
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.kit.words import count
from megagame.parts.cards.models import Copy
from megagame.parts.upkeep import panels
from megagame.running_hot_base import roles
from megagame.running_hot_base.roles import HEADINGS
from research.decks import RESEARCH_CARD
from research.models import Storage
from runs.intel import RECON
from runs.models import Edge
from runs.panels.notebook import recon_face
from runs.panels.watching import run_board
from runs.play import losses


def _text(copy: Copy) -> str:
    facts = recon_face(copy.card) if copy.card.kind == RECON else copy.card.facts
    parts = [facts.get(name) for name in ("challenge", "consequence", "effect", "text")]
    charge = (
        facts.get("charge_consequence")
        and f"Charge {facts['charge_cost']}: {facts['charge_consequence']}"
    )
    return ". ".join(filter(None, [*parts, charge]))


@panel("running_hot/paper")
def paper(look: Look) -> Data:
    loose = (
        Copy.objects.filter(game=look.game, installation=None, storage=None)
        .exclude(card__kind=RESEARCH_CARD)
        .exclude(holder__owner="")
    )
    hands: dict[str, list[Data]] = {}
    for copy in loose.select_related("card"):
        hands.setdefault(copy.holder_id, []).append(
            {"name": f"{copy.form} {copy}".strip(), "text": _text(copy)}
        )
    stored: dict[str, list[str]] = {}
    for each in Storage.objects.filter(game=look.game).select_related("copy__card"):
        stored.setdefault(each.facility_id, []).append(f"{each.copy.form} {each}".strip())

    teams = {each.pk: str(each.team or each) for each in numbers.everyone(look)}
    holders = numbers.holders(look, lambda each: each.kind in HEADINGS, aside=None)
    pages: dict[str, list[Data]] = {}
    for holder in sorted(holders, key=lambda each: [*HEADINGS].index(each["kind"])):
        if holder["kind"] != roles.CORPORATION:
            aside = {each.name for each in look.scene.system.trackers if each.aside}
            holder["numbers"] = [
                n for n in holder["numbers"] if n["value"] or n["tracker"] not in aside
            ]
        places = (
            describe(look, Holder.objects.get(pk=holder["id"]))
            if holder["kind"] == roles.CORPORATION
            else []
        )
        holder |= {
            "hand": hands.get(holder["id"], []),
            "facilities": [each | {"stored": stored.get(each["id"], [])} for each in places],
        }
        pages.setdefault("" if holder["kind"] == roles.WORLD else teams[holder["id"]], []).append(
            holder
        )

    before_council = sittings.agendas(
        look.scene, State.DEALT, State.TABLED, State.VOTING, State.COUNTED
    )
    left = count(clock.remaining(look.scene) // 60_000, "minute")
    return {
        "when": f"Turn {look.clock.turn}, {look.scene.phase.label}, with {left} left",
        "city": pages.pop("", []),
        "pages": [{"team": team, "holders": holders} for team, holders in pages.items()],
        "runs": [each for each in run_board.build(look)["lines"] if each["status"] != "over"],
        "losses": [
            f"{each.source} has been {each.kind} at {each.run.facility}"
            for each in Edge.objects.filter(game=look.game, kind__in=losses.KINDS)
        ],
        "staged": panels.sheet.build(look)["lines"],
        "agendas": [
            {"title": each.title, "resolutions": [r["text"] for r in each.resolutions]}
            for each in before_council
        ],
    }
