from megagame.parts.desk.models import Request
from tests.everything.systems.running_hot.stories import PLAYERS, story


@story({PLAYERS: "desk.withdraw"})
def a_player_thinks_better_of_a_scheme(game):
    game.ada.do("desk.ask", text="<xmp>May I?")
    request = Request.objects.get(game=game.id)
    game.control.do("desk.reply", request=request, text="<xmp>How?", question=True)
    game.ada.do("desk.withdraw", request=request)
