"""Running Hot's demo with messages on and every page open, and a stand-in for Discord."""

import time
from contextlib import ExitStack
from functools import partial
from statistics import median

from tests.benchmark.campaigns import peak_memory
from tests.benchmark.tables import to_every_page
from tests.benchmark.timing import timed
from tests.online import stand_in
from tests.servers import Server, eventually, heard


def payments(payer, payee, until):
    times = []
    while not until(times):
        payer, payee = payee, payer
        times.append(timed(lambda a=payer, b=payee: a.do("credits.pay", to=b.purse, amount=1)))
        time.sleep(0.1)
    return f"{median(times):.0f} ms, and {max(times):.0f} at most"


def measure(folder):
    settings = {"MEGAGAME_URL": "http://game.example.org"}
    with (
        stand_in.serving() as discord,
        Server(folder, MEGAGAME_DISCORD_API=discord.url, **settings) as server,
        ExitStack() as stack,
    ):
        seats = [*server.new_game("--seed", 2027).values()]
        control, *ceos = (each for each in seats if each.role in ("control", "ceo"))
        ceos = [each for each in ceos if each.role == "ceo"]
        control.do("setting.change", setting="messages", value=1)
        control.do("clock.start")
        sockets = {each.id: stack.enter_context(each.socket(max_queue=None)) for each in seats}
        for each in sockets.values():
            heard(each, "panel-clock")
        times = []
        for writer in (each for each in seats if each.role in ("ceo", "security", "research")):
            (channel,) = writer.choices("message.post", "channel")
            readers = [sockets[each.id] for each in seats if each.team == writer.team]
            text = {"channel": channel["value"], "text": "Shall we?"}
            post = partial(writer.do, "message.post", **text)
            times.append(to_every_page(readers, post, "panel-threads"))
            time.sleep(0.1)
        both = map(median, zip(*times, strict=True))
        yield (
            "A post in a team's channel",
            "{:.0f} ms, and {:.0f} ms to the last page".format(*both),
        )

        yield "A payment", payments(*ceos[:2], until=lambda times: len(times) == 40)
        control.do("discord.connect", token=stand_in.TOKEN, server=discord.id)
        yield (
            "A payment while the preview is made",
            payments(*ceos[:2], until=lambda times: discord.calls),
        )
        eventually(lambda: "preview" in control.state["panels"]["discord"])
        control.do("discord.build")
        start = time.perf_counter()
        built = payments(*ceos[:2], until=lambda times: "create_message" in discord.changes)
        yield "A payment while the server is built", built
        took = f"{len(discord.changes)} calls in {time.perf_counter() - start:.1f} s"
        yield "Building its roles and channels, with no rate limit", took
        yield "The server's peak memory", f"{peak_memory(server)} MB"
