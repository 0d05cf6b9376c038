from django.db.models import QuerySet

from facilities import services
from facilities.models import Facility
from megagame.core.kit.fields import scoped
from megagame.core.kit.scene import Act


@scoped
def own_facilities(act: Act) -> QuerySet[Facility]:
    everywhere = services.everywhere(act)
    return everywhere if act.overrules else everywhere.filter(owner=act.player.purse_id)
