import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.urls import reverse

from megagame.core.access import passes
from megagame.core.api.views import describe
from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.registry import system_named
from megagame.core.management.base import GameCommand, find_encoding, find_pack
from megagame.core.packs import games
from megagame.decks.pack import Choices


class Command(GameCommand):
    help = "Make a game from a pack, and list its seats with their private links."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--system", choices=settings.RULE_SYSTEMS)
        parser.add_argument(
            "--pack", type=Path, help="a folder, zip, workbook or fixture, or a pack in the library"
        )
        parser.add_argument("--encoding", default="", help="of text files that aren't Unicode")
        parser.add_argument("--name", default="", help="shown on the projector and the badges")
        parser.add_argument("--seed", type=int, help="fixes the dice, for tests: keep it secret")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(
        self,
        system: str | None,
        pack: Path | None,
        encoding: str,
        name: str,
        seed: int | None,
        as_json: bool,
        **_: Any,
    ) -> None:
        if len(name) > 80:
            raise CommandError("A game's name may be at most 80 characters.")
        if not name and (demo := str(pack or system)) in games.demos():
            name = games.demos()[demo][1]
        system, papers = find_pack(pack, system)
        read = games.read(system, papers, Choices(encoding=find_encoding(encoding)))
        game = games.create(system, name=name, pack=read, seed=seed)
        for note in read.notes:
            self.stderr.write(note, style_func=str)
        seats = [
            describe(each.seat)
            | {"token": each.token, "path": each.path, "code": each.printed_code or None}
            for each in passes.of_game(game.pk)
        ]
        if as_json:
            self.stdout.write(json.dumps({"game": game.pk, "seats": seats}))
            return
        self.stdout.write(f"Made {game.name} ({game.pk}). Put the hall address before each link.\n")
        if system_named(system).host_plays:
            self.stdout.write(f"{'Players pick a colour at':39} {reverse('table', args=[game.pk])}")
            seats = [each for each in seats if each["role"] == CONTROL]
        for seat in seats:
            self.stdout.write(f"{seat['name']:28} {seat['code'] or '':9}  {seat['path']}")
