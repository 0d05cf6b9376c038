"""PDFs. A cell names one as `Its title [ID].pdf`, which is also its file's name in an export."""

import hashlib
import re
from typing import NamedTuple

from megagame.decks.cells import SEPARATOR
from megagame.decks.models import Document
from megagame.decks.sheet import bad_file

ID = re.compile(r" \[([0-9a-f]{32})]\.pdf")


class Attached(NamedTuple):
    title: str
    id: str

    @classmethod
    def named(cls, name: str) -> "Attached | None":
        found = ID.search(name)
        return cls(name[: found.start()], found[1]) if found else None

    def __str__(self) -> str:
        return f"{self.title} [{self.id}].pdf"


def keep(file: str, data: bytes) -> str:
    if b"%PDF-" not in data[:1024]:
        raise bad_file(file, "This isn't a PDF.")
    pk = hashlib.sha256(data).hexdigest()[:32]
    if not Document.objects.filter(pk=pk).exists():
        Document.objects.bulk_create([Document(pk, data)], ignore_conflicts=True)
    stem = known.title if (known := Attached.named(file)) else file.rpartition(".")[0]
    title = " ".join(re.sub(r'[\0-\x1f;/\\:*?"<>|\[\]]', " ", stem).split())[:60].strip(". ")
    return str(Attached(title or "Attachment", pk))


def attached(cell: str) -> list[Attached]:
    return [*filter(None, map(Attached.named, cell.split(SEPARATOR)))]
