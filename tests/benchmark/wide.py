"""Every page, API call, tap, lookup, printout, export and program of every system.

Each is timed at the start and the end of a game, at the demo's size and at ten times that.
"""

import html
import json
import re
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from statistics import median
from urllib.parse import parse_qs, urlsplit

import httpx

from tests.benchmark import campaigns, large
from tests.benchmark.timing import timed
from tests.servers import ROOT, Server

SEED, SLOW_MS, MOST_GROWTH, WORST = 2027, 100, 12, 6
# Each system's larger pack, and its bots' turns. Metrorunner has one size, and Verge no bots.
SYSTEMS = {
    "running-hot": (large.running_hot, 8),
    "verge": (large.verge, 0),
    "custom": (large.custom, 5),
    "fan-council": (partial(campaigns.large_pack, columns=68, rows=68, units_each=50), 2),
    "metrorunner": (None, 12),
}
LINK = re.compile(r'(?:data-open="|href="|action="(?=lookup))([^"#]+)"')
SCRIPT = re.compile(r'(?:src|href)="(/static/[^"#]+)|import\b[^;"]*"(\.[^"]+)"|url\("?([.\w/-]+)')
# These are only ever posted to, or are no part of a game.
ELSEWHERE = re.compile(
    r"/(static|help|control|leave|join|sign-out|upload|restore|clone|rename|archive)/"
)


def kind_of(url):
    """Its address, with no ids or values."""
    path = re.sub(r"\b[a-z0-9]{14}\b|(?<=/)[\w-]{20,}(?=/)", "ID", url.path)
    return "?".join(filter(None, [path, "&".join(sorted(parse_qs(url.query.decode())))]))


def crawl(browser, starts):
    """One of each kind of address that these lead to. The first fetch of each isn't timed."""
    seen, waiting = {}, [browser.base_url.join(each) for each in starts]
    for url in waiting:
        if (kind := kind_of(url)) in seen or ELSEWHERE.search(kind) or "/for/" in kind:
            continue
        answer = browser.get(url)
        assert answer.status_code < 500, url
        if answer.status_code != 200:
            continue
        is_a_file = "content-disposition" in answer.headers
        seen[kind] = is_a_file, median(timed(lambda url=url: browser.get(url)) for _ in range(3))
        if "html" in answer.headers["content-type"]:
            # A lookup's links are relative to the page that it is shown in.
            page = httpx.URL(str(answer.url).partition("lookup/")[0])
            links = (page.join(html.unescape(each)) for each in LINK.findall(answer.text))
            waiting += [each for each in links if each.netloc == page.netloc]
    return {f"{'file ' * is_a_file}{kind}": ms for kind, (is_a_file, ms) in seen.items()}


def first_load(browser, page):
    """Compressed bytes: the page and all that it imports, but for a font that few names need."""
    answers, seen = [browser.get(page)], set()
    for answer in answers:
        is_text = not answer.url.path.endswith((".woff2", ".png", ".webp"))
        for found in SCRIPT.findall(answer.text) if is_text else ():
            if (url := answer.url.join("".join(found))) not in seen and "latin-ext" not in url.path:
                seen.add(url)
                answers += [it for it in [browser.get(url)] if it.status_code == 200]
    return sum(each.num_bytes_downloaded for each in answers)


def as_a_seat(server, seat):
    options = {"base_url": server.url, "follow_redirects": True, "trust_env": False, "timeout": 300}
    with httpx.Client(**options) as browser:
        if not (page := browser.get(seat.path)).is_success:
            return {}, 0
        home, query = page.url.path, f"?seat={seat.id}"
        calls = [f"/api/v1/{it}/{query}" for it in ("state", "commands")]
        tabs = re.findall(r'id="tab-([\w-]+)"', page.text)
        # What a socket would bring to each tab, and whatever that leads to.
        links = [
            home + html.unescape(link)
            for tab in tabs
            for link in LINK.findall(browser.get(f"/panels/{query}&tab={tab}").json()["html"])
            if not urlsplit(link).netloc and not link.startswith("/")
        ]
        return crawl(browser, [home, *calls, *links]), first_load(browser, home)


def as_the_organiser(server, game):
    options = {"base_url": server.url, "follow_redirects": True, "trust_env": False, "timeout": 300}
    with httpx.Client(**options) as browser:
        form = browser.get(server.organiser_path).text
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
        browser.post(server.organiser_path, data={"csrfmiddlewaretoken": token})
        return crawl(browser, ["/organiser/", f"/organiser/game/{game}/", "/api/v1/schema/"])


def everything(server, seats):
    """Milliseconds by what was timed, and the largest first load of any player's."""
    times, loads, game = {}, [0], next(iter(seats.values())).game
    with ExitStack() as stack:
        stack.callback(server.start().kill)
        for role, seat in {each.role: each for each in reversed(seats.values())}.items():
            found, size = as_a_seat(server, seat)
            times |= {f"{role} {kind}": ms for kind, ms in found.items()}
            loads += [size] * (role != "control")
        times |= {
            f"organiser {it}": ms
            for it, ms in as_the_organiser(server, game).items()
            if "/seat/" not in it
        }
    backup = server.folder / "backup.zip"
    for program in (["audit"], ["organiser"], ["backup", backup], ["restore", "--replace", backup]):
        times[f"program {program[0]}"] = timed(
            lambda it=program: server.run(*it).check_returncode()
        )
    return times, max(loads)


def one_size(folder, system, pack, turns):
    folder.mkdir()
    server, seats = Server(folder).migrated(), {}
    options = ["--system", system, "--seed", SEED, *(["--pack", pack] if pack else [])]
    making = timed(lambda: seats.update(server.new_game(*options)))
    early, load = everything(server, seats)
    early["program new_game"] = making
    if pack:
        early["program import_deck"] = timed(lambda: server.run("import_deck", "--check", pack))
    times = {f"start: {what}": ms for what, ms in early.items()}
    playing = [sys.executable, "-m", "tests.benchmark.taps", str(turns)]
    taps = json.loads(subprocess.check_output(playing, env=server.env, cwd=ROOT))
    late, later_load = everything(server, seats)
    times |= {f"end: {what}": ms for what, ms in late.items()}
    times |= {what: median(each) for what, each in taps.items()}
    return times, {what: max(each) for what, each in taps.items()}, max(load, later_load)


def worst(figures, unit):
    ranked = sorted(figures.items(), key=lambda each: -each[1])[:WORST]
    return "".join(f"\n    {figure:7.0f}{unit}  {what}" for what, figure in ranked) or "none"


def of_system(folder, system, sizes=("demo", "large")):
    make, turns = SYSTEMS[system]
    demo = ROOT / "fixtures" / system
    small, taps, load = one_size(folder / system, system, demo, turns)
    pages = {what: ms for what, ms in small.items() if not re.search("program |file |tap ", what)}
    slow = {what: ms for what, ms in (pages | taps).items() if ms > SLOW_MS}
    yield f"{system}: pages, and their median", f"{len(pages)}, {median(pages.values()):.0f} ms"
    kinds, usual = {what.split()[-1] for what in taps}, median(small[what] for what in taps)
    yield f"{system}: kinds of tap, and their median", f"{len(kinds)}, {usual:.0f} ms"
    yield f"{system}: {len(slow)} over {SLOW_MS} ms", worst(slow, " ms")
    yield (
        f"{system}: the slowest files and programs",
        worst({k: v for k, v in small.items() if k not in pages | taps}, " ms"),
    )
    yield f"{system}: a player's first load", f"{load / 1000:.0f} KB"
    if make and "large" in sizes:
        big, _, load = one_size(
            folder / f"{system}-10", system, make(folder / f"{system}-pack"), turns
        )
        growth = {what: big[what] / small[what] for what in big.keys() & small.keys()}
        grown = {what: times for what, times in growth.items() if times > MOST_GROWTH}
        yield f"{system}: {len(grown)} grow over {MOST_GROWTH} times", worst(grown, "×")
        yield f"{system}: the slowest at ten times the size", worst(big, " ms")
        yield f"{system}: a player's first load there", f"{load / 1000:.0f} KB"


def measure(folder):
    for system in SYSTEMS:
        yield from of_system(folder, system)
