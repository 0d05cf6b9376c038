"""What each seat has been told, and what the game is waiting on it for."""

from collections import defaultdict
from operator import itemgetter
from typing import NamedTuple

from megagame.core.kit.audiences import EVERYONE, PUBLIC, Per
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.kit.sieves import Sieve
from megagame.core.kit.system import Wait
from megagame.core.models import Announcement, Notice
from megagame.core.panels.devices import newcomers, warnings

PAGE = 40


class Message(NamedTuple):
    # Never shown: it would count the entries that this seat can't see.
    order: int
    id: str
    text: str
    turn: int
    link: str = ""
    source: str = ""
    only_to: str = ""


@shared
def _sent_to(look: Look, audience: str, most: int) -> list[Message]:
    look.follow(Notice, audience)
    look.follow(Announcement, audience)
    theirs = {"game": look.game, "audience": audience}
    notices = Notice.objects.filter(**theirs).values_list("order", "id", "text", "turn", "link")
    return [
        *(Message(*each) for each in notices[:most]),
        *(
            Message(a.order, a.pk, a.text, a.turn, "", a.source, "" if audience == PUBLIC else a.to)
            for a in Announcement.objects.filter(**theirs)[:most]
        ),
    ]


def items(look: Look, most: int = PAGE) -> list[Data]:
    """Newest first. Control's inbox too has only what was sent to it."""
    found = [each for key in look.viewer.keys for each in _sent_to(look, key, most)]
    found.sort(key=lambda each: (-each.order, each.text, each.only_to))
    return [dict(zip(Message._fields[1:], each[1:], strict=True)) for each in found[:most]]


@panel("parts/inbox/inbox", EVERYONE, Per.SEAT)
def inbox(look: Look) -> Data:
    """The bell. Which of these have been read is each device's own business."""
    return {"ids": [each["id"] for each in items(look)]}


@panel("parts/inbox/notices", EVERYONE, Per.SEAT)
def notices(look: Look) -> Data:
    asked = look.query.get("page", "")
    page = max(1, int(asked[:3])) if asked.isdecimal() else 1
    found = items(look, page * PAGE + 1)[(page - 1) * PAGE :]
    return {
        "notices": found[:PAGE],
        "turn_label": look.scene.system.turn_label,
        "newer": page - 1,
        "older": page + 1 if len(found) > PAGE else 0,
    }


@shared
def _waits(look: Look, which: int) -> list[Wait]:
    return list(look.scene.system.waits[which](look))


@Sieve
def _waits_for(look: Look) -> dict[str, list[tuple[int, Wait]]]:
    """By each key of its audience. A source is read again only when what it watches changes."""
    found = defaultdict(list)
    if look.clock.status != "finished":
        for which in range(len(look.scene.system.waits)):
            for each in _waits(look, which):
                for key in each.audience:
                    found[key].append((which, each))
    return found


@panel("parts/inbox/waiting", EVERYONE, Per.SEAT)
def waiting(look: Look) -> Data:
    found = (each for key in sorted(look.viewer.keys) for each in _waits_for(look, key) or ())
    waits = dict.fromkeys(wait for _, wait in sorted(found, key=itemgetter(0)))
    return {"waits": [{"key": it.key, "text": it.text, "link": it.link} for it in waits]}


@panel("parts/inbox/latest", EVERYONE, Per.SEAT)
def latest(look: Look) -> Data:
    """The last few things in the inbox, to float over whatever tab is open."""
    # What came with the bell that ended a turn is still news in the next.
    rows = [row for row in items(look)[:3] if row["turn"] >= look.clock.turn - 1]
    data = {"announcements": rows}
    if look.viewer.is_control:
        return data | warnings(look)
    return data | {"newcomer": newcomers(look, look.seat.pk)}


@panel("parts/inbox/voice", EVERYONE)
def voice(look: Look) -> Data:
    openers = (each for part in reversed(look.scene.system.parts) for each in part.openers)
    on = (each for each in openers if not each.switch or look.scene.setting(each.switch))
    return {"openers": [{"lookup": e.lookup.name, "label": e.label, "icon": e.icon} for e in on]}
