"""Finding the JSON in what a browser has left: Safari unpacks a zip as it downloads it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from megagame.core.journal.backups.format import MB, BadBackup

# A second download is "megagame-backup 2.json". Finder's own files begin with "._".
NAMES = "megagame-backup*.json"

T = TypeVar("T")


def find(path: Path) -> Path:
    """The file itself, or the backup in a folder."""
    return _only(list(path.glob(NAMES)), "folder") if path.is_dir() else path


@contextmanager
def unpacked(file: IO[bytes]) -> Iterator[IO[bytes]]:
    file.seek(0)
    is_zip = file.read(2) == b"PK"
    file.seek(0)
    if not is_zip:
        yield file
        return
    with ZipFile(_SmallReads(file)) as archive:
        found = [each for each in archive.infolist() if PurePosixPath(each.filename).match(NAMES)]
        member = _only(found, "zip")
        # `zipfile` unpacks the other kinds with no limit on how much comes out at once.
        if member.compress_type not in (ZIP_DEFLATED, ZIP_STORED):
            raise BadZipFile
        with archive.open(member) as stream:
            yield stream


def _only(found: Sequence[T], place: str) -> T:
    if not found:
        raise BadBackup(f"There is no backup in that {place}.")
    if len(found) > 1:
        raise BadBackup(f"That {place} holds {len(found)} backups. Open it, and choose one.")
    return found[0]


class _SmallReads:
    """`zipfile` reads its whole list of files at once, and takes ten times that to hold it."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > MB:
            raise BadZipFile
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)
