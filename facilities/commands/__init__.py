from django.db.models import QuerySet

from facilities import services
from facilities.models import Facility
from megagame.core.scene import Act


def own_facilities(act: Act) -> QuerySet[Facility]:
    everywhere = services.everywhere(act)
    return everywhere if act.overrules else everywhere.filter(owner=act.player.purse_id)
