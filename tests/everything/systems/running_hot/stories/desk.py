from megagame.parts.desk.models import Request
from megagame.parts.messages.models import Post, Thread
from tests.everything.systems.running_hot.stories import PLAYERS, story


@story({PLAYERS: "desk.withdraw"})
def a_player_thinks_better_of_a_scheme(game):
    game.ada.do("desk.ask", text="<xmp>May I?")
    request = Request.objects.get(game=game.id)
    game.control.do("desk.reply", request=request, text="<xmp>How?", question=True)
    game.ada.do("desk.withdraw", request=request)


@story(
    {
        f"control {PLAYERS}": "message.start message.reply message.post",
        "control": "message.settle message.remove",
    }
)
def messages(game):
    game.set("messages", 1)
    game.until("setup")
    game.ceo.do("message.start", title="<xmp>Peace", text="<xmp>Now", to=["role:control"])
    game.control.do("message.settle", post=Post.objects.get())
    game.ceo.do("message.reply", thread=Thread.objects.get(), text="<xmp>Never")
    game.control.do("message.remove", post=Post.objects.last())
    run = game.group(game.ada, game.cy)
    for channel in (f"run:{run.pk}", f"run:{run.pk}", f"team:{game.ada.seat.team_id}"):
        game.ada.do("message.post", channel=channel, text="<xmp>Go")
    game.cy.do("run.withdraw", run=run)
    game.until("team_time")
