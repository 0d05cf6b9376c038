"""Installed outside the checkout, `megagame serve` runs the game."""

import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.servers import ROOT, Server


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def source(tmp_path):
    """The checkout as it is now, uncommitted changes and all."""
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "tests")
    return shutil.copytree(ROOT, tmp_path / "source", ignore=unwanted)


def a_wheel(source):
    run(sys.executable, "-m", "build", "--no-isolation", source)
    return next((source / "dist").glob("*.whl"))


def a_git_url(source):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "All"]):
        run("git", *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize(
    "package", [a_wheel, pytest.param(a_git_url, marks=pytest.mark.needs("git"))]
)
def test_it_serves_the_demo(tmp_path, source, package):
    # It borrows this environment's libraries, so that nothing is downloaded.
    home = tmp_path / "venv"
    venv.create(home)
    (next(home.glob("lib/*/site-packages")) / "libraries.pth").write_text(
        sysconfig.get_path("purelib")
    )
    install = ("install", "--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(home / "bin" / "python", "-m", "pip", *install, package(source))
    shutil.rmtree(source)

    with Server(tmp_path, program=[home / "bin" / "megagame"]) as server:
        where = server.run(
            "shell", "--no-imports", "-c", "import runs; print(runs.__file__)"
        ).stdout
        assert where.startswith(str(home))
        seats = server.new_game()
        seats["Game Control"].do("clock.start")
        assert "Plan a run" in server.http.get(seats["Magpie"].path, follow_redirects=True).text
        assert server.http.get("/static/js/page.js").status_code == 200
