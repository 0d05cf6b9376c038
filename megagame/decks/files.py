"""Whatever an organiser hands over, opened into tables and pictures. Nothing is written to disk."""

import io
from base64 import b64decode
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZipFile

from megagame.decks import pictures, tables
from megagame.decks.sheet import BadPack, Problem, bad_file
from megagame.decks.tables import Grid

MB = 1024 * 1024
MOST_BYTES, MOST_UNPACKED, MOST_FILES = 20 * MB, 100 * MB, 5000
TEXT, FIXTURE = (".csv", ".tsv", ".txt"), (".json", ".yaml", ".yml")
OTHER_SPREADSHEETS = (".xls", ".ods", ".numbers", ".xlsb")
READABLE = (*TEXT, *FIXTURE, ".xlsx", ".xlsm", *pictures.SUFFIXES)


@dataclass
class Papers:
    tables: list[Grid] = field(default_factory=list)
    # Ids, by file name in lower case.
    pictures: dict[str, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Opener:
    def __init__(self, columns: Collection[str]) -> None:
        self.columns, self.papers, self.unpacked = columns, Papers(), 0

    def open(self, name: str, stream: IO[bytes], alone: bool = True) -> None:
        path = PurePosixPath(name.replace("\\", "/"))
        suffix = path.suffix.lower()
        # Spreadsheets and file managers leave hidden files beside the real ones.
        if not alone and (path.name.startswith((".", "~$")) or "__MACOSX" in path.parts):
            return
        try:
            if suffix in OTHER_SPREADSHEETS:
                raise bad_file(path.name, "Save this as .xlsx or CSV.")
            if alone and suffix == ".zip":
                self._unzip(path.name, stream)
            elif alone or (suffix in READABLE and suffix != ".txt"):
                self._read(path.name, suffix, stream.read(MOST_BYTES + 1))
            else:
                self.papers.notes.append(f"{path.name} was left out: it isn't a sheet or an image.")
        except BadPack as bad:
            self.papers.problems += bad.problems
        except Exception as error:
            # The libraries raise all sorts on a damaged file, and none of it is ours to mend.
            reason = str(error).partition("\n")[0][:120] or type(error).__name__
            self.papers.problems.append(
                Problem(
                    path.name, 0, "", f"This can't be read as a {suffix or 'CSV'} file: {reason}"
                )
            )

    def _count(self, name: str, size: int) -> None:
        self.unpacked += size
        if self.unpacked > MOST_UNPACKED:
            raise bad_file(name, "A pack may be at most 100 MB, unpacked.")

    def _unzip(self, name: str, stream: IO[bytes]) -> None:
        with ZipFile(stream) as archive:
            entries = [each for each in archive.infolist() if not each.is_dir()]
            if len(entries) > MOST_FILES:
                raise bad_file(name, f"A zip may hold at most {MOST_FILES:,} files.")
            # An entry is never read past the size that it declares.
            if sum(each.file_size for each in entries) > MOST_UNPACKED:
                raise bad_file(name, "A pack may be at most 100 MB, unpacked.")
            for entry in entries:
                with archive.open(entry) as inner:
                    self.open(entry.filename, inner, alone=False)

    def _read(self, name: str, suffix: str, data: bytes) -> None:
        if len(data) > MOST_BYTES:
            raise bad_file(name, "A file may be at most 20 MB.")
        if suffix in (".xlsx", ".xlsm"):
            self._count(name, sum(each.file_size for each in ZipFile(io.BytesIO(data)).infolist()))
            self.papers.tables += tables.from_workbook(name, data)
            return
        self._count(name, len(data))
        if suffix in pictures.SUFFIXES:
            kept = pictures.keep(name, data)
            if self.papers.pictures.setdefault(name.casefold(), kept) != kept:
                raise bad_file(name, "Two different images have this name.")
        elif suffix in FIXTURE:
            self._fixture(name, tables.fixture(name, data))
        else:
            self.papers.tables.append(tables.from_csv(name, data, self.columns))

    def _fixture(self, name: str, records: object) -> None:
        for record in records if isinstance(records, list) else [None]:
            match record:
                case {"model": "decks.pack", "fields": {"sheets": sheets}}:
                    self.papers.tables += tables.from_library(name, sheets)
                case {"model": "decks.picture", "pk": str(pk), "fields": {"webp": str(webp)}}:
                    self.papers.pictures[pk] = pictures.keep(pk, b64decode(webp))
                case _:
                    raise bad_file(
                        name, "A fixture here is a list of decks.pack and decks.picture records."
                    )


def open_files(
    files: Iterable[tuple[str, IO[bytes]]], columns: Collection[str], alone: bool
) -> Papers:
    opener = Opener(columns)
    for name, stream in files:
        opener.open(name, stream, alone)
    # What is chosen for a table goes by this name, and two folders may each have a file of it.
    seen: Counter[str] = Counter()
    for place, table in enumerate(opener.papers.tables):
        seen[table.file] += 1
        if seen[table.file] > 1:
            opener.papers.tables[place] = table._replace(file=f"{table.file} ({seen[table.file]})")
    return opener.papers


def _walk(paths: list[Path]) -> Iterator[tuple[str, IO[bytes]]]:
    for path in paths:
        with path.open("rb") as stream:
            yield path.name, stream


def open_path(path: Path, columns: Collection[str]) -> Papers:
    """A file, or a folder with its images in it or one folder down."""
    if not path.exists():
        raise bad_file(str(path), "There is no such file or folder.")
    if not path.is_dir():
        return open_files(_walk([path]), columns, alone=True)
    below = (each for each in path.glob("*/*") if each.suffix.lower() in pictures.SUFFIXES)
    found = sorted(each for each in (*path.iterdir(), *below) if each.is_file())
    return open_files(_walk(found), columns, alone=False)
