import json
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from megagame.core.journal import scratch
from megagame.core.kit.registry import all_systems, system_named
from megagame.core.management.base import GameCommand, find_encoding, find_game
from megagame.core.packs import correcting, games, laying, library, sources
from megagame.decks.cells import fold
from megagame.decks.files import Papers
from megagame.decks.headings import sheet_named
from megagame.decks.pack import CheckedPack, Choices
from megagame.decks.reader import SKIP
from megagame.decks.sheet import BadPack, Problem


class Command(GameCommand):
    help = "Import a deck or a whole pack into a game or, with no game, into the library."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a workbook, CSV, TSV, zip, fixture or folder")
        parser.add_argument("--kind", help="which sheet it is, if its name and headings don't say")
        parser.add_argument("--game", dest="game_id", metavar="ID")
        parser.add_argument(
            "--system", choices=settings.RULE_SYSTEMS, help="if its sheets don't say"
        )
        parser.add_argument("--encoding", default="", help="of text files that aren't Unicode")
        parser.add_argument("--check", action="store_true", help="change nothing")
        parser.add_argument(
            "--replace",
            action="store_true",
            help="remove a game's rows that it doesn't have, or the library's pack of its name",
        )
        parser.add_argument(
            "--map", action="append", default=[], dest="maps", metavar="HEADING=COLUMN"
        )
        parser.add_argument("--ignore", action="append", default=[], metavar="HEADING_OR_TAB")
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(
        self, file: Path, game_id: str | None, check: bool, as_json: bool, **options: Any
    ) -> None:
        game = find_game(game_id) if game_id else None
        # Opening a pack stores its pictures, which a check mustn't leave behind.
        with scratch.copy_of(game_id) if check else nullcontext():
            try:
                papers = sources.opened(file)
            except BadPack as bad:
                papers = Papers(problems=bad.problems)
            system = (
                game.system if game else options["system"] or self.rules(papers, options["kind"])
            )
            choices = self.choices(system, options)
            pack = (
                sources.for_game(game, papers, choices)
                if game
                else games.read(system, papers, choices)
            )
            summary = laying.changes_in(pack)
            problems = correcting.problems(game, pack) if game else games.try_out(system, pack)
            pack.notes += games.other_rules(papers, system) if problems else []
            pack.notes += [] if game or not pack.legible else games.unchecked(pack)
        if game and not problems:
            summary = " ".join([summary, *pack.later])
            try:
                if not check:
                    correcting.correct(game, papers, pack)
            except BadPack as bad:
                problems = bad.problems
        elif not (problems or check):
            summary = f"{self.keep(file.stem, pack)} {summary}"
        self.report(pack, problems, summary, as_json, check)

    def keep(self, name: str, pack: CheckedPack) -> str:
        replaced = pack.choices.replace and library.in_the_way(name, pack.cells)
        kept, earlier = library.keep(name, pack.cells, replace=pack.choices.replace)
        if earlier:
            pack.notes.append(f"The pack that was {kept.pk} is now {earlier.pk}.")
        elif replaced:
            pack.notes.append(f"The pack that was {kept.pk} has been replaced.")
        return f"Kept in the library as {kept.pk}."

    def rules(self, papers: Papers, kind: str | None) -> str:
        having = [
            name for name, each in all_systems().items() if sheet_named(kind or "", each.sheets)
        ]
        return having[0] if len(having) == 1 else games.recognised(papers)

    def choices(self, system: str, options: dict[str, Any]) -> Choices:
        kind, maps, ignore = (options[name] for name in ("kind", "maps", "ignore"))
        sheets = system_named(system).sheets
        if kind and not sheet_named(kind, sheets):
            raise CommandError(f"--kind is one of: {', '.join(each.name for each in sheets)}.")
        skipped = dict.fromkeys(map(fold, ignore), SKIP)
        mapped = {
            fold(heading): fold(column) for heading, _, column in (m.rpartition("=") for m in maps)
        }
        return Choices(
            {"": kind or "", **skipped},
            {"": mapped | skipped},
            options["replace"],
            encoding=find_encoding(options["encoding"]),
        )

    def report(
        self, pack: CheckedPack, problems: list[Problem], summary: str, as_json: bool, check: bool
    ) -> None:
        cards = [
            {"code": None, "name": sheet.title_of(row), "automatic": True, "reads_as": None}
            | {"sheet": sheet.name, "row": row.number}
            | {name: row.cells.get(name) for name in sheet.columns if name != "name"}
            | {name: face[name] for name in ("automatic", "reads_as") if name in face}
            for sheet, rows in pack.given.items()
            for row in rows
            if not problems and (sheet.face or len(pack.given) == 1)
            for face in [sheet.face(row) if sheet.face else {}]
        ]
        if as_json:
            listed = [each._asdict() for each in problems]
            notes = pack.notes if problems else [*pack.notes, *pack.later]
            self.stdout.write(json.dumps({"cards": cards, "problems": listed, "notes": notes}))
        for note in pack.notes:
            self.stderr.write(note, style_func=str)
        if problems:
            raise BadPack(problems)
        if not as_json:
            for card in cards:
                reading = card["reads_as"] or ("" if card["automatic"] else "Manual")
                self.stdout.write(f"{card['code'] or '':8} {card['name']:28} {reading}")
            self.stdout.write(f"Checked, and nothing changed. {summary}" if check else summary)
