"""Whatever an organiser hands over, opened into grids and enclosures."""

import os
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO
from unicodedata import normalize
from zipfile import ZipFile, ZipInfo

from megagame.decks import as_exported, documents, headings, pictures
from megagame.decks.formats import encodings, fixtures
from megagame.decks.formats.grid import Grid
from megagame.decks.formats.text import from_csv
from megagame.decks.formats.workbook import Workbook
from megagame.decks.sheet import BadPack, Problem, bad_file

MB = 1024 * 1024
MOST_BYTES, MOST_UNPACKED, MOST_FILES = 20 * MB, 100 * MB, 5000
UTF_8_NAME = 1 << 11

FIXTURES = (".json", ".yaml", ".yml")
WORKBOOKS = {".xlsx": "xlsx", ".xlsm": "xlsx", ".xls": "xls", ".ods": "ods"}
READABLE = (".csv", ".tsv", ".md", ".pdf", *FIXTURES, *WORKBOOKS, *pictures.SUFFIXES)
OTHER_SPREADSHEETS = (".numbers", ".xlsb", ".gsheet", ".fods")
ADVICE = {
    **dict.fromkeys(OTHER_SPREADSHEETS, "Save this as .xlsx or CSV."),
    **dict.fromkeys(pictures.OTHER_KINDS, "Save this image as JPEG or PNG."),
    **dict.fromkeys(
        (".doc", ".docx", ".odt", ".pages", ".rtf", ".gdoc"),
        "Save this as a PDF to attach it, or paste its words into a briefing.",
    ),
    **dict.fromkeys((".rar", ".7z", ".tar", ".gz", ".tgz"), "Pack these files as a .zip."),
}


@dataclass
class Papers:
    tables: list[Grid] = field(default_factory=list)
    # By file name, what a cell that names it is to hold: the id of an image or a PDF, or
    # Markdown in base64.
    enclosed: dict[str, str] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # The lines of an export's hidden tab.
    exported: list[list[str]] = field(default_factory=list)


def _is_hidden(name: str) -> bool:
    """Spreadsheets and file managers leave these beside the real files."""
    return name not in (".", "..") and name.startswith((".", "~$", "__MACOSX"))


def _name_of(entry: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and `zipfile` then takes it for DOS's."""
    if entry.flag_bits & UTF_8_NAME or entry.filename.isascii():
        return entry.filename
    return encodings.decoded("", entry.orig_filename.encode("cp437"), "cp437").text


class Opener:
    def __init__(self, columns: Collection[str]) -> None:
        self.columns, self.papers, self.unpacked = columns, Papers(), 0

    def open(self, name: str, stream: IO[bytes], alone: bool = True) -> None:
        path = PurePosixPath(normalize("NFC", name).replace("\\", "/"))
        suffix = path.suffix.lower()
        if not alone and any(map(_is_hidden, path.parts)):
            return
        try:
            if suffix in (ADVICE if alone else OTHER_SPREADSHEETS):
                raise bad_file(path.name, ADVICE[suffix])
            if alone and suffix == ".zip":
                self._unzip(path.name, stream)
            elif alone or suffix in READABLE:
                self._read(path.name, suffix, stream.read(MOST_BYTES + 1))
            else:
                why = ADVICE.get(suffix, "It isn't a sheet, an image, a PDF or Markdown.")
                self.papers.notes.append(f"{path.name} was left out. {why}")
        except BadPack as bad:
            self.papers.problems += bad.problems
        except Exception as error:
            # The libraries raise all sorts on a damaged file, and none of it is ours to mend.
            reason = str(error).partition("\n")[0][:120] or type(error).__name__
            advice = " If it has a password, save it without." if suffix in WORKBOOKS else ""
            message = f"This can't be read as a {suffix or 'CSV'} file ({reason}).{advice}"
            self.papers.problems.append(Problem(path.name, 0, "", message))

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
                    self.open(_name_of(entry), inner, alone=False)

    def _read(self, name: str, suffix: str, data: bytes) -> None:
        if len(data) > MOST_BYTES:
            raise bad_file(name, "A file may be at most 20 MB.")
        self._count(name, len(data))
        if suffix in WORKBOOKS:
            self._workbook(name, WORKBOOKS[suffix], data)
        elif suffix in pictures.SUFFIXES:
            self._enclose(name, pictures.keep(name, data))
        elif suffix == ".pdf":
            self._enclose(name, documents.keep(name, data))
        elif suffix == ".md":
            self._enclose(name, b64encode(data).decode())
        elif suffix in FIXTURES:
            self._fixture(name, data)
        else:
            self.papers.tables.append(from_csv(name, data, self.columns))

    def _enclose(self, name: str, kept: str) -> None:
        if self.papers.enclosed.setdefault(name, kept) != kept:
            raise bad_file(name, "Two different files have this name.")

    def _workbook(self, name: str, kind: str, data: bytes) -> None:
        book = Workbook(name, partial(self._count, name))
        # Imported late: each library takes megabytes, and play needs none of them.
        import_module(f"megagame.decks.formats.{kind}").read(book, data)
        # A workbook of one sheet may be known by its own name.
        shown = [each for each in book.grids if not (each.hidden or headings.is_aside(each))]
        stem = PurePosixPath(name).stem
        self.papers.tables += [
            each._replace(name=f"{each.name} {stem}") if [each] == shown else each
            for each in book.grids
            if each.name != as_exported.TAB
        ]
        self.papers.exported += [
            cells for each in book.grids if each.name == as_exported.TAB for _, cells in each.lines
        ]
        if book.has_images:
            self.papers.notes.append(
                f"{name} has images inside it, which were left out. Put each in a zip with the "
                "workbook, named after its card."
            )

    def _fixture(self, name: str, data: bytes) -> None:
        text, assumed = encodings.decoded(name, data)
        if assumed:
            self.papers.notes.append(encodings.note(name, assumed, text.splitlines()))
        records = fixtures.records(name, text)
        for record in records if isinstance(records, list) else [None]:
            match record:
                case {"model": "decks.pack", "fields": {"sheets": sheets}}:
                    self.papers.tables += fixtures.from_library(name, sheets)
                case {"model": "decks.picture", "pk": str(pk), "fields": {"webp": str(webp)}}:
                    self._enclose(pk, pictures.keep(pk, b64decode(webp)))
                case {"model": "decks.document", "fields": {"pdf": str(pdf)}}:
                    documents.keep(name, b64decode(pdf))
                case _:
                    raise bad_file(
                        name, "A fixture here is a list of decks.pack records and their files."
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


def _opened(paths: list[Path]) -> Iterator[tuple[str, IO[bytes]]]:
    for path in paths:
        with path.open("rb") as stream:
            yield path.name, stream


def _below(folder: Path) -> Iterator[Path]:
    for place, folders, names in os.walk(folder):
        folders[:] = sorted(each for each in folders if not _is_hidden(each))
        yield from filter(Path.is_file, (Path(place, name) for name in sorted(names)))


def open_path(path: Path, columns: Collection[str]) -> Papers:
    """A file, or a folder with all that is below it."""
    if not path.exists():
        raise bad_file(str(path), "There is no such file or folder.")
    if not path.is_dir():
        return open_files(_opened([path]), columns, alone=True)
    if len(found := list(islice(_below(path), MOST_FILES + 1))) > MOST_FILES:
        raise bad_file(path.name, f"A folder may hold at most {MOST_FILES:,} files.")
    return open_files(_opened(found), columns, alone=False)
