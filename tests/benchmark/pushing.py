"""From sending a command until the last device that should see it has it, and two baselines."""

import asyncio
import itertools
import json
import re
import sys
import time
from collections import Counter, defaultdict
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles

import httpx
import uvloop
from websockets.asyncio.client import connect

from tests.benchmark import large
from tests.servers import ROOT, Server, eventually, free_port
from tests.services import celery, postgresql, redis_server, running

RATE, SECONDS = 10, 40
POLL_EVERY, POLL_SECONDS = 5, 15


def p95(values):
    # Under heavy polling, only a command or two may get through.
    return quantiles(values, n=20, method="inclusive")[-1] if len(values) > 1 else values[0]


def serve(stack, server, app, processes):
    """Returns each process by its port."""
    found = {}
    for port in (free_port() for _ in range(processes)):
        command = [sys.executable, "-m", "tests.benchmark.apps", app, str(port)]
        log = server.folder / f"{app}-{port}.log"
        found[port] = stack.enter_context(running(command, log, env=server.env, cwd=ROOT))
        stack.callback(found[port].kill)

        def up(port=port):
            with suppress(httpx.TransportError):
                return httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False)

        eventually(up, 90)
    return found


def peak_mb(process):
    return (
        int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])
        // 1024
    )


def devices(seats, ports, count):
    """Four Control desks, and the rest shared evenly among the players' seats."""
    desks = [seat for seat in seats.values() if seat.role == "control"]
    phones = itertools.cycle(seat for seat in seats.values() if seat.role != "control")
    return list(
        zip(itertools.islice(itertools.chain(desks, phones), count), itertools.cycle(ports))
    )


async def open_all(holders):
    """Connect all at once, and wait until each has its whole page."""

    async def one(seat, port):
        url = f"ws://127.0.0.1:{port}/ws/?tab=&brief=1"
        options = {"proxy": None, "max_size": None, "open_timeout": 120, "ping_interval": None}
        socket = await connect(url, additional_headers=seat.headers if seat else {}, **options)
        if seat:
            await socket.recv()
        return socket

    return await asyncio.gather(*(one(*each) for each in holders))


async def listen(sockets, until):
    """What arrived while `until` was awaited: the device, when, its label and its size."""
    heard = []

    async def one(device, socket):
        async for text in socket:
            heard.append((device, time.time(), text[: text.index("|")], len(text)))

    tasks = [asyncio.create_task(one(*each)) for each in enumerate(sockets)]
    result = await until
    await asyncio.sleep(2)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*(socket.close() for socket in sockets))
    return result, heard


async def bots(server, seats, ports, seconds, rate=RATE):
    game, urls = next(iter(seats.values())).game, [f"http://127.0.0.1:{port}" for port in ports]
    command = [sys.executable, "-m", "tests.benchmark.playing", game, str(rate), str(seconds)]
    process = await asyncio.create_subprocess_exec(
        *command, *urls, env=server.env, cwd=ROOT, stdout=asyncio.subprocess.PIPE
    )
    return json.loads((await process.communicate())[0])


async def pushed(server, seats, ports, count, seconds=SECONDS, rate=RATE):
    holders = devices(seats, ports, count)
    playing = bots(server, seats, ports, seconds, rate)
    played, heard = await listen(await open_all(holders), playing)
    last, other_tabs, audience = defaultdict(float), defaultdict(float), defaultdict(set)
    for device, at, rounds, _ in heard:
        for label in rounds.split():
            since, seen = map(int, label.lstrip("~").split("-"))
            for number in range(since + 1, seen + 1):
                if label.startswith("~"):
                    other_tabs[number] = max(other_tabs[number], at)
                else:
                    last[number] = max(last[number], at)
                    audience[number].add(device)
    sent = played["sent"]
    assert all(each["number"] in last for each in sent), "A command was never pushed."
    started = time.time()
    again = await open_all(holders)
    reconnect = time.time() - started
    await asyncio.gather(*(socket.close() for socket in again))
    delays = [last[each["number"]] - each["at"] for each in sent]
    slow = Counter(each["command"] for each, d in zip(sent, delays, strict=True) if d > p95(delays))
    return played | {
        "delays": delays,
        "other_tabs": [
            other_tabs[it["number"]] - it["at"] for it in sent if it["number"] in other_tabs
        ],
        "slowest": slow.most_common(4),
        "audiences": [audience[each["number"]] for each in sent],
        "size": int(median(size for *_, size in heard)),
        "reconnect": reconnect,
    }


async def polled(server, seats, ports, count, audiences):
    """The same play, fetched every 5 s. A device has a command after a poll begun since."""
    polls = defaultdict(list)

    async def poll(device, seat, port):
        await asyncio.sleep(POLL_EVERY * device / count)
        headers = f"Host: localhost\r\nAuthorization: Bearer {seat.token}"
        request = f"GET /api/v1/state/ HTTP/1.0\r\n{headers}\r\n\r\n"
        while True:
            began = time.time()
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(request.encode())
            if (await reader.read()).startswith(b"HTTP/1.1 200"):
                polls[device].append((began, time.time()))
            writer.close()
            await asyncio.sleep(began + POLL_EVERY - time.time())

    tasks = [
        asyncio.create_task(poll(n, *each)) for n, each in enumerate(devices(seats, ports, count))
    ]
    playing = asyncio.create_task(bots(server, seats, ports, POLL_SECONDS))
    await asyncio.wait([playing], timeout=3 * POLL_SECONDS)
    if not playing.done():
        for task in tasks:
            task.cancel()
    await playing
    await asyncio.sleep(2 * POLL_EVERY)
    end = time.time()
    for task in tasks:
        task.cancel()
    # A device that never got it counts as getting it when the run ended.
    return [
        max(next((got for began, got in polls[d] if began > each["answered"]), end) for d in who)
        - each["at"]
        for each, who in zip(playing.result()["sent"], audiences, strict=False)
    ]


async def broadcast(ports, count, size):
    sockets = await open_all(zip([None] * count, itertools.cycle(ports)))

    async def tell():
        sent = []
        async with httpx.AsyncClient(trust_env=False) as client:
            for number, port in zip(range(60), itertools.cycle(ports)):
                sent.append(time.time())
                await client.post(
                    f"http://127.0.0.1:{port}/", content=f"{number}|".ljust(size, "x")
                )
                # Spaced out, so that the floor is never itself behind.
                await asyncio.sleep(count / 2000 + 0.05)
        return sent

    sent, heard = await listen(sockets, tell())
    last = {int(number): at for _, at, number, _ in heard}
    return [last[number] - at for number, at in enumerate(sent)]


def play(server, seats, count, processes, **pace):
    """Yields its figures, and returns what was pushed."""
    label = f"{count} sockets"
    with ExitStack() as stack:
        web = serve(stack, server, "game", processes)
        push = uvloop.run(pushed(server, seats, [*web], count, **pace))
        memory = [peak_mb(each) for each in web.values()]
    yield f"{label}: commands", f"{len(push['sent'])}, {push['rate']:.1f} a second"
    for what, delays in (("push", push["delays"]), ("tabs out of view", push["other_tabs"])):
        figures = f"{median(delays) * 1000:.0f} ms, {p95(delays) * 1000:.0f} ms"
        yield f"{label}: {what}, p50 and p95", figures
    yield f"{label}: slowest twentieth", push["slowest"]
    yield f"{label}: peak memory of each web process", f"{memory} MB"
    yield f"{label}: all reconnected", f"{push['reconnect']:.1f} s"
    yield f"{label}: lost or doubled; bots' errors", f"{push['lost_or_doubled']}; {push['errors']}"
    yield f"{label}: refused as too fast for one seat", push["too_fast"]
    assert server.run("audit").returncode == 0
    return push


def compare(server, count, processes=1):
    label = f"{count} sockets"
    push = yield from play(server, server.new_game("--seed", 1), count, processes)
    ours50, ours95 = median(push["delays"]) * 1000, p95(push["delays"]) * 1000
    with ExitStack() as stack:
        ports = [*serve(stack, server, "floor", 1)]
        floor = median(uvloop.run(broadcast(ports, count, push["size"]))) * 1000
    yield f"{label}: the floor's p50", f"{floor:.1f} ms; push is {ours50 / floor:.1f} times that"
    seats = server.new_game("--seed", 1)
    with ExitStack() as stack:
        ports = [*serve(stack, server, "game", processes)]
        poll = p95(uvloop.run(polled(server, seats, ports, count, push["audiences"]))) * 1000
    yield f"{label}: polling's p95", f"{poll:.0f} ms; push is {poll / ours95:.0f} times faster"


@contextmanager
def hosting(folder):
    port = free_port()
    with postgresql(folder) as url, redis_server(folder, port):
        server = Server(folder, DATABASE_URL=url, REDIS_URL=f"redis://127.0.0.1:{port}/0")
        assert server.run("audit").returncode == 0
        with celery(server):
            yield server


def on_a_laptop(folder):
    for count in (60, 600):
        yield from compare(Server(folder), count)


def hosted(folder):
    with hosting(folder) as server:
        for count in (60, 600):
            yield from compare(server, count, processes=2)


def _crowd(server, seconds=1800):
    """Every seat of ten times the demo has its page open, for eight turns."""
    seats = server.new_game("--seed", 410, "--pack", large.running_hot(server.folder / "pack"))
    yield from play(server, seats, len(seats), 1, seconds=seconds, rate=30)


def crowd(folder):
    yield from _crowd(Server(folder))


def hosted_crowd(folder):
    with hosting(folder) as server:
        yield from _crowd(server)


def whole_game(folder):
    """Bots play eight turns as fast as they can think, with 60 sockets open, on a first start."""
    server = Server(folder)

    async def run(ports):
        sockets = await open_all(devices(seats, ports, 60))
        return (await listen(sockets, bots(server, seats, ports, 900, rate=1000)))[0]

    with ExitStack() as stack:
        web = serve(stack, server, "game", 1)
        seats = server.new_game("--seed", 1)
        played, memory = uvloop.run(run([*web])), peak_mb(*web.values())
    assert server.run("audit").returncode == 0
    yield "A whole game: commands", f"{len(played['sent'])}, {played['rate']:.0f} a second"
    yield "A whole game: lost or doubled", played["lost_or_doubled"]
    yield "A whole game: peak memory", f"{memory} MB"


def flood(folder):
    """Runners pass a Credit round as fast as it will go, with 60 sockets open."""
    server = Server(folder)
    seats = server.new_game("--seed", 1)
    runners = [seat for seat in seats.values() if seat.role == "runner"][:12]

    async def pay(client, pair, until):
        paid = 0
        while time.time() < until:
            payer, payee = pair if paid % 2 else pair[::-1]
            headers = payer.headers | {"Idempotency-Key": str(paid)}
            fields = {"to": payee.purse, "amount": 1}
            answer = await client.post(
                "/api/v1/commands/credits.pay/", json=fields, headers=headers
            )
            answer.raise_for_status()
            paid += 1
        return paid

    async def run(port):
        sockets, until = await open_all(devices(seats, [port], 60)), time.time() + SECONDS / 2
        async with httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{port}", trust_env=False
        ) as client:
            paying = (
                pay(client, pair, until) for pair in zip(runners[:6], runners[6:], strict=True)
            )
            counts, heard = await listen(sockets, asyncio.gather(*paying))
        return sum(counts) / (SECONDS / 2), max(at for _, at, *_ in heard) - until

    with ExitStack() as stack:
        rate, behind = uvloop.run(run(*serve(stack, server, "game", 1)))
    assert server.run("audit").returncode == 0
    yield "Payments a second, with 60 sockets", f"{rate:.0f}; pages were {behind:.1f} s behind"
