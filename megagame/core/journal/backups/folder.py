"""The backups that the server keeps of each game, in its data folder."""

import itertools
from pathlib import Path

from django.conf import settings

from megagame.core import realtime
from megagame.core.journal.backups.writing import save
from megagame.core.models import Clock, Game

LATEST = 20
DAY = 24 * 3600
SET_ASIDE = "-set-aside"


def of(game_id: str) -> Path:
    folder: Path = settings.DATA / "backups" / game_id
    return folder


def name_of(game: Game) -> str:
    clock = Clock.objects.get(game=game)
    return f"{game.entries:06}-turn-{clock.turn}-{clock.phase}.zip"


def keep(game: Game) -> Path:
    """Set a game aside before it is wiped. Nothing ever deletes or overwrites this backup."""
    usual = _path_for(game)
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    paths = (usual.with_stem(f"{usual.stem}{SET_ASIDE}{ending}") for ending in endings)
    save(path := next(each for each in paths if not each.exists()), [game])
    return path


def keep_latest(game: Game) -> Path:
    """A routine backup, which takes the place of the oldest."""
    save(path := _path_for(game), [game])
    others = [each for each in _numbered(game.pk) if SET_ASIDE not in each.name and each != path]
    for old in others[::-1][LATEST - 1 :]:
        old.unlink(missing_ok=True)
    return path


def is_a_day_behind(game: Game) -> bool:
    """Something has happened since its last backup, which is a day old or doesn't exist."""
    return all(
        _number(each) < game.entries and each.stat().st_mtime < realtime.now() / 1000 - DAY
        for each in _numbered(game.pk)[-1:]
    )


def highest_number(game_id: str) -> int:
    return max(map(_number, _numbered(game_id)), default=0)


def _path_for(game: Game) -> Path:
    of(game.pk).mkdir(parents=True, exist_ok=True)
    return of(game.pk) / name_of(game)


def _numbered(game_id: str) -> list[Path]:
    """Oldest first. A file that somebody has renamed or put here is theirs."""
    found = of(game_id).glob("*-turn-*.zip")
    return sorted((each for each in found if each.name.partition("-")[0].isdecimal()), key=_number)


def _number(path: Path) -> int:
    return int(path.name.partition("-")[0])
