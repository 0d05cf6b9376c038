"""The Council as its members, the public and an agenda's author see it."""

from council import rules, sittings
from council.commands.custom import UNTABLED
from council.models import ON_THE_AGENDA, Agenda, Amendment, Councillor, Sitting, State
from council.panels.items import read, shown
from council.terms import Stage, Terms, stage
from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.clock import countdown
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel, shared

FIRST = [State.VOTING, State.COUNTED, State.TABLED, State.PASSED, State.REPEALED]


@shared
def _papers(look: Look) -> tuple[Sitting | None, list[Agenda]]:
    look.watch(Sitting)
    items = sittings.this_turn(look.scene) | sittings.agendas(look.scene, State.COUNTED)
    return sittings.sitting(look.scene), read(look, items.order_by("-decided", "order", "title"))


def _sitting(look: Look) -> Data:
    sitting, items = _papers(look)
    if sitting is None:
        return {}
    setting_agenda = stage(look.scene) == Stage.AGENDA
    return {
        "chair": sitting.chair.name if sitting.chair else None,
        "stage": stage(look.scene).value,
        "in_recess": setting_agenda and sitting.in_recess,
        "recess": countdown(
            look.scene, sitting.recess_at if setting_agenda and not sitting.in_recess else None
        ),
        "items": sorted(
            shown(look, items),
            key=lambda item: FIRST.index(item["state"]),
        ),
    }


@shared
def _with_the_chair(look: Look) -> dict[str, list[Agenda]]:
    states = State.DEALT, State.WITH_CHAIR, State.HELD
    items = read(look, sittings.agendas(look.scene, *states))
    return {state: [each for each in items if each.state == state] for state in states}


def business(look: Look) -> Data:
    """The sitting, with the Chair's papers for the Chair and Control."""
    data, scene = _sitting(look), look.scene
    sitting, _ = _papers(look)
    if sitting is None or not (look.viewer.is_control or sitting.chair_id == look.viewer.seat_id):
        return data
    papers = _with_the_chair(look)
    held = [
        each for each in papers[State.HELD] if look.viewer.is_control or each.turn < sitting.turn
    ]
    for item in data["items"]:
        if item["state"] == State.TABLED:
            amendments = Amendment.objects.filter(agenda=item["id"]).select_related("agenda")
            item["amendments"] = [
                {
                    "id": a.pk,
                    "text": str(a),
                    "waiting": a.signed is None,
                    "rewords": bool(a.text) and not a.new,
                }
                for a in amendments
                if not a.signed
            ]
    return data | {
        "in_chair": True,
        "control": look.viewer.is_control,
        "dealt": shown(look, papers[State.DEALT]),
        "submitted": shown(look, papers[State.WITH_CHAIR]),
        "held": shown(look, held),
        "may_promote": look.viewer.is_control
        or (stage(look.scene) == Stage.AGENDA and not sitting.promoted),
        "full": sittings.room_left(scene) <= 0,
    }


@panel("council/council", EVERYONE, Per.SEAT)
def council(look: Look) -> Data:
    """A member's page. Anyone may be seated, so everyone's page has a place for it."""
    return business(look) if look.viewer.seat_id in _seated(look) else {}


@shared
def _seated(look: Look) -> set[str]:
    look.watch(Councillor)
    return set(Councillor.objects.filter(game=look.game).values_list("seat", flat=True))


@panel("council/chamber", EVERYONE)
def chamber(look: Look) -> Data:
    """For the projector: the vote now open and the last result in full, and the rest by title."""
    data = _sitting(look)
    items = data.get("items", [])
    under_way = [each for each in items if each["state"] in (State.VOTING, State.COUNTED)]
    large = (under_way or [each for each in items if each["state"] == State.PASSED])[:1]
    return data | {"large": large, "rest": [each for each in items if each not in large]}


@panel("council/gallery", EVERYONE)
def gallery(look: Look) -> Data:
    held = [each.title for each in _with_the_chair(look)[State.HELD]]
    return _sitting(look) | {"rotation": _rotation(look), "held": held}


@shared
def _rotation(look: Look) -> list[str]:
    look.watch(Councillor)
    return [str(each) for each in sittings.rotation(look.scene)]


@panel("council/laws", EVERYONE)
def laws(look: Look) -> Data:
    passed = sittings.agendas(look.scene, State.PASSED).order_by("-decided", "title")
    ids, pages = paged(look, passed.values_list("pk", flat=True))
    page = shown(look, passed.filter(pk__in=ids))
    return {"laws": page, "pages": pages, "may_repeal": look.viewer.is_control}


@panel("council/old_laws", EVERYONE)
def old_laws(look: Look) -> Data:
    return laws.build(look)


@panel("council/one_agenda", EVERYONE)
def one_agenda(look: Look) -> Data:
    """Where a notice leads, in any later turn."""
    public = sittings.agendas(look.scene, *ON_THE_AGENDA, State.HELD)
    return {"items": shown(look, public.filter(pk=look.query.get("item")))}


@shared
def _untabled(look: Look) -> list[Agenda]:
    return read(look, sittings.agendas(look.scene, *UNTABLED))


@panel("council/drafts", EVERYONE, Per.SEAT)
def drafts(look: Look) -> Data:
    """A player's own custom agendas."""
    look.follow(Agenda, look.viewer.seat_id)
    mine = [each for each in _untabled(look.aside()) if each.author_id == look.viewer.seat_id]
    return {
        "items": shown(look, mine),
        "setting_agenda": stage(look.scene) == Stage.AGENDA,
        "agenda_phase": Terms.of(look).agenda.label,
        "turn": look.clock.turn,
    }


@panel("council/drafting", EVERYONE, Per.SEAT)
def drafting(look: Look) -> Data:
    mine = sittings.agendas(look.scene, *UNTABLED).filter(author=look.viewer.seat_id)
    item = next(iter(shown(look, mine.filter(pk=look.query.get("item")))), None)
    texts = [each["text"] for each in item["resolutions"]] if item else []
    return {
        "item": item,
        "may_draft": sittings.may_draft(look.scene, look.viewer.seat_id),
        "resolutions": [*texts, *[""] * rules.MOST_RESOLUTIONS][: rules.MOST_RESOLUTIONS],
        "setting_agenda": stage(look.scene) == Stage.AGENDA,
        "agenda_phase": Terms.of(look).agenda.label,
    }
