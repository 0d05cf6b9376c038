"""One seat, as Control sees it, and the form with which Control makes its moves."""

from megagame.core.kit.command import Command
from megagame.core.kit.fields import Choice, Field, Flag, Ids, Shown, Wholes, describe
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.kit.scene import Act
from megagame.core.models import Seat

# A longer list is picked from a few menus rather than ticked.
MOST_TICKS, MENUS = 24, 5


@panel("core/seat")
def seat(look: Look) -> Data:
    """The commands are those that the seat could give now, if the phase were waived."""
    found = Seat.objects.filter(game=look.game, pk=look.query.get("seat")).first()
    if found is None:
        return {}
    system, act, waived = look.scene.system, Act(look.game, found), Act(look.game, found)
    waived.waives_phase = True
    theirs = {
        name: command
        for name, command in system.commands.items()
        if not found.is_control and command.is_open(waived) and not _needs_its_page(command)
    }
    chosen = theirs.get(look.query.get("command", ""))
    return {
        "seat": {
            "id": found.pk,
            "name": found.name,
            "colour": found.colour,
            "control": found.is_control,
            "briefed": bool(found.briefing or found.attachments or found.side),
            "player": found.player,
            "email": found.email,
            "bot": found.bot if system.bots else None,
        },
        "forms": list(system.seat_forms),
        "commands": [
            {"name": name, "label": command.label, "now": command.is_open(act)}
            for name, command in theirs.items()
        ],
        "command": chosen and _form(look, waived, chosen) | {"now": chosen.is_open(act)},
    }


def _needs_its_page(command: Command) -> bool:
    return any(isinstance(each, Shown) and each.required for each in command.fields.values())


def _depends_on(field: Field) -> str:
    return field.of if isinstance(field, Ids | Wholes) else ""


def _form(look: Look, act: Act, command: Command) -> Data:
    """Where one field's choices depend on another, that one is asked for first."""
    fields = {name: each for name, each in command.fields.items() if not isinstance(each, Shown)}
    first = next(filter(None, map(_depends_on, fields.values())), "")
    about, lead = None, None
    if isinstance(field := fields.pop(first, None), Choice):
        about = field.find(act, key := look.query.get("about", ""))
        lead = _input(act, first, field, None) | {"chosen": key if about else ""}
    inputs = [_input(act, *each, about) for each in fields.items()] if about or not lead else None
    return {"name": command.name, "lead": lead, "inputs": inputs}


def _input(act: Act, name: str, field: Field, about: object) -> Data:
    label = field.label or name.replace("_", " ").capitalize()
    data: Data = describe(act, name, field)
    data |= {"label": label, "widget": data["type"]}
    given = (act, about) if _depends_on(field) else (act,)
    match field:
        case Choice() if data["choices"] is not None:
            choices: list[Data] = data.pop("choices")
            rows = [{"id": each["value"], "name": each["label"]} for each in choices]
            return data | {"widget": "choice", "rows": rows}
        case Ids():
            rows = [{"id": pk, "name": str(each)} for pk, each in field.among(*given).items()]
            if not field.ordered and len(rows) <= MOST_TICKS:
                return data | {"widget": "ticks", "rows": rows}
            places = list(range(1, 1 + (len(rows) if field.ordered else MENUS)))
            return data | {"widget": "menus", "rows": rows, "places": places}
        case Wholes():
            return data | {"widget": "numbers", "rows": [str(each) for each in field.each(*given)]}
        case Flag():
            return data | {"default": field.default is True}
    return data
