from django.db.models import QuerySet

from facilities import services as facilities
from facilities.models import Facility
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Pick, Text, Whole, one_of, scoped
from megagame.core.kit.scene import Act
from megagame.parts.cards.models import Copy
from research.technologies import Form
from runs.commands.base import move
from runs.commands.kit import gear_in_reach, owner_of, within_reach
from runs.play import access
from runs.play.table import Play


def attempts(act: Act) -> dict[str, str]:
    return {name: name for name in access.ATTEMPTS}


@scoped
def locations(act: Act) -> QuerySet[Copy]:
    return within_reach(act).filter(form=Form.LOCATION)


@move("access", face_down=Whole(0, 99, default=None), technology=Text(14, optional=True))
def access_technology(play: Play, face_down: int | None, technology: str) -> None:
    """Access a technology. Name a face-down one by its place from 0, or a seen one by its id."""
    if face_down is None:
        chosen = [each for each in access.face_up(play) if each.pk == technology]
    else:
        chosen = access.face_down(play)[face_down : face_down + 1]
    if not chosen:
        raise Refused("There is no such card here.")
    access.reveal(play, chosen[0])


@move("use_location", card=Pick(locations))
def use_location(play: Play, card: Copy) -> None:
    """Spend an access on a Technology Location card. If it isn't here, the access is wasted."""
    owner_of(play, card)
    access.use_location(play, card)


@move("plant", card=Pick(gear_in_reach))
def plant(play: Play, card: Copy) -> None:
    """Spend an access to plant an equipped card's virus in this facility."""
    access.plant(play, card, owner_of(play, card).seat)


@move("attempt", action=Choice(attempts))
def attempt(play: Play, action: str) -> None:
    """Roll to copy, steal or destroy the technology in hand."""
    access.attempt(play, action)


@move("put_back")
def put_back(play: Play) -> None:
    """Leave the technology alone. The access is still spent."""
    play.say("The runners put it back.", play.watching)
    access.carry_on(play)


@move("take_credits")
def take_credits(play: Play) -> None:
    """Spend an access on the Credits card. The leader gets them."""
    access.take_credits(play)


@move(
    "use_effect",
    effect=one_of("look_up", "spy", "blackmail", "stock", "gift", "other"),
    facility=Pick(facilities.open_facilities, optional=True),
)
def use_effect(play: Play, effect: str, facility: Facility | None) -> None:
    """Spend an access on this type of facility's effect. A look-up or spy names its facility."""
    access.use_effect(play, effect, facility)


@move("get_out")
def get_out(play: Play) -> None:
    """Finish, giving up any accesses left."""
    access.get_out(play)
