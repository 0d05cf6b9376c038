"""The game in docs/systems.md, made as the page says in a copy of the project, and played."""

import re
import shutil
import sys

import pytest

from tests.servers import ROOT, Server, heard

PAGE = (ROOT / "docs" / "systems.md").read_text(encoding="utf-8")
CODE = re.findall(r"```(?:python|django)\n\{?# (\S+).*?\n(.*?)```", PAGE, re.DOTALL)
FILES = dict(CODE + re.findall(r"`(\S+\.csv)`:\n\n```csv\n(.*?)```", PAGE, re.DOTALL))
FOLDERS = "council facilities fixtures megagame research runs static templates"


def make(project):
    for folder in FOLDERS.split():
        shutil.copytree(ROOT / folder, project / folder)
    shutil.copy(ROOT / "manage.py", project)
    for name, text in (FILES | {re.search(r"empty\s`(.+?)`", PAGE)[1]: ""}).items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text, encoding="utf-8")
    app, system = re.search(r"add `(.+)` to `INSTALLED_APPS`, and\s`(.+)` to", PAGE).groups()
    with (project / "megagame" / "settings" / "site.py").open("a", encoding="utf-8") as settings:
        settings.write(f"INSTALLED_APPS += [{app}]\nRULE_SYSTEMS |= {{{system}}}\n")
    return sys.executable, str(project / "manage.py")


def test_it_is_under_100_lines():
    assert len(FILES) == 4
    assert sum(text.count("\n") for text in FILES.values()) < 100


@pytest.fixture
def auction(tmp_path):
    server = Server(tmp_path, program=make(tmp_path / "project"))
    assert (made := server.run("makemigrations", "auction")).returncode == 0, made.stderr
    with server:
        yield server
        assert "Traceback" not in server.log.read_text()


def test_it_plays(auction):
    seats = auction.new_game("--system", "auction", "--seed", 1)
    control, red, green = seats["Control"], seats["Red"], seats["Green"]
    assert red.post("auction.bid", coins=4).status_code == 409
    control.do("clock.start")
    worth, unmoved = red.state["panels"]["lot"]["worth"], green.state["panels"]["lot"]
    with red.socket() as socket:
        red.do("auction.bid", coins=4)
        heard(socket, "You have bid 4.")
    assert green.state["panels"]["lot"] == unmoved
    green.do("auction.bid", coins=11)
    green.do("coins.pay", to=red.purse, amount=2)

    bell = control.advance()
    assert (red.number("coins"), red.number("points"), green.number("coins")) == (8, worth, 8)
    assert green.get("lookups/notices/")["notices"][0]["text"] == "Red won the lot."
    control.do("journal.undo", entry=bell)
    assert (red.number("coins"), red.number("points")) == (12, 0)

    control.do("seat.add", name="Gold", role="bidder")
    for path in (red.path, control.path, f"/projector/{red.game}/"):
        assert "Gold" in auction.http.get(path, follow_redirects=True).text
    assert auction.run("audit").returncode == 0
