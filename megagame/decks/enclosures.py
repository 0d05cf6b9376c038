"""The files that come with a pack's sheets: images, PDFs and briefings in Markdown."""

from base64 import b64decode
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from django import forms

from megagame.decks import pictures
from megagame.decks.cells import SEPARATOR, Attachments, Image, Markdown, did_you_mean, fold
from megagame.decks.documents import Attached, attached
from megagame.decks.formats import encodings
from megagame.decks.formats.grid import text_of
from megagame.decks.models import Document, Picture
from megagame.decks.naming import name_key, split_names
from megagame.decks.sheet import BadPack, Cells, Sheet

IMAGE, PDF, MARKDOWN = "image", "PDF", "Markdown file"
KINDS = {".pdf": PDF, ".md": MARKDOWN} | dict.fromkeys(pictures.SUFFIXES, IMAGE)
MOST_NAMED = 8


def _loose(name: str) -> str:
    """`tin_opener` is `Tin Opener`, and `vulcans-hound` is `Vulcan’s Hound`."""
    return fold(name_key(name).replace("'", "")) or name


def _some(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if names[MOST_NAMED:] else ""
    return ", ".join(names[:MOST_NAMED]) + more


class Enclosures:
    def __init__(self, files: Mapping[str, str], encoding: str) -> None:
        self.files, self.encoding = files, encoding
        self.notes: list[str] = []
        self.assumed_encoding = False
        self._unused = dict.fromkeys(files)
        self._unsent: list[str] = []
        self._named: dict[tuple[str, str], str] = {}
        paths = [PurePosixPath(name) for name in files]
        # A looser spelling never displaces a closer one.
        for spelling, path in [
            *((name_key(each.name), each) for each in paths),
            *((name_key(each.stem), each) for each in paths),
            *((_loose(each.stem), each) for each in paths),
        ]:
            self._named.setdefault((KINDS.get(path.suffix.lower(), IMAGE), spelling), path.name)

    def attach(
        self, sheet: Sheet, typed: dict[str, str], stored: Cells
    ) -> Iterator[tuple[str, str]]:
        """Put what each cell names in its place. It yields the problems, by column.

        `stored` is the row as a game has it. A file that isn't sent again stays as it is there.
        """
        for column, field in sheet.columns.items():
            cell, had = typed.get(column, "").strip(), str(stored.get(column, ""))
            try:
                if isinstance(field, Image):
                    if (
                        kept := self._image(cell, had)
                        if cell
                        else self._namesake(typed, field) or had
                    ):
                        typed[column] = kept
                elif isinstance(field, Attachments) and cell:
                    typed[column] = SEPARATOR.join(dict.fromkeys(self._pdfs(field, cell, had)))
                elif isinstance(field, Markdown) and self._is_file_name(cell):
                    typed[column] = self._markdown(cell, had)
            except forms.ValidationError as error:
                yield column, error.messages[0]

    def unused(self) -> list[str]:
        spare = [name for name in self._unused if name != self.files[name]]
        said = {
            "No row uses {}. Name an image after its card, or give a file's name in a row.": spare,
            "Nothing called {} was uploaded, so each such row keeps what it has.": self._unsent,
        }
        return [note.format(_some(names)) for note, names in said.items() if names]

    def _find(self, kind: str, name: str) -> str | None:
        path = PurePosixPath(name.replace("\\", "/"))
        stem = path.stem if KINDS.get(path.suffix.lower()) == kind else path.name
        keys = (name_key(path.name), _loose(stem))
        return next(filter(None, (self._named.get((kind, key)) for key in keys)), None)

    def _take(self, kind: str, name: str) -> str:
        if (file := self._find(kind, name)) is None:
            suffix = PurePosixPath(name).suffix.lower()
            advice = "Save it as JPEG or PNG." if suffix in pictures.OTHER_KINDS else ""
            hint = did_you_mean(name, self.files) or f" {advice or 'Upload it with the sheet.'}"
            raise forms.ValidationError(f"No {kind} is called “{name[:60]}”.{hint}")
        self._unused.pop(file, None)
        return self.files[file]

    def _stands(self, kind: str, name: str, had: str) -> bool:
        if stands := bool(had) and not self._find(kind, name):
            self._unsent.append(name[:60])
        return stands

    def _image(self, name: str, had: str) -> str:
        kept = Picture.objects.filter(pk=name.replace("\0", "").lower()[:40])
        if not self._find(IMAGE, name) and kept.exists():
            return name.lower()
        return had if self._stands(IMAGE, name, had) else self._take(IMAGE, name)

    def _namesake(self, typed: Mapping[str, str], field: Image) -> str | None:
        own = filter(None, (typed.get(column, "").strip() for column in ("code", "name")))
        for name in (f"{each} {field.called}".strip() for each in own if self.files):
            for key in (name_key(name), _loose(name)):
                if file := self._named.get((IMAGE, key)):
                    return self._take(IMAGE, file)
        return None

    def _pdfs(self, field: Attachments, cell: str, had: str) -> Iterator[str]:
        there = {
            _loose(f"{it.title}{end}"): str(it) for it in attached(had) for end in ("", ".pdf")
        }

        def is_name(name: str) -> object:
            is_kept = Attached.named(name) and name.count(".pdf") == 1
            return is_kept or self._find(PDF, name) or _loose(name) in there

        for name in (n for each in field.to_python(cell) for n in split_names(each, is_name)):
            kept, same = Attached.named(name), there.get(_loose(name), "")
            if kept and not self._find(PDF, name) and Document.objects.filter(pk=kept.id).exists():
                yield str(kept)
            else:
                yield same if self._stands(PDF, name, same) else self._take(PDF, name)

    def _is_file_name(self, cell: str) -> bool:
        return cell.lower().endswith(".md") and (
            len(cell.split()) == 1 or self._find(MARKDOWN, cell) is not None
        )

    def _markdown(self, name: str, had: str) -> str:
        if self._stands(MARKDOWN, name, had):
            return had
        try:
            data = b64decode(self._take(MARKDOWN, name))
            text, assumed = encodings.decoded(name, data, self.encoding)
        except BadPack as bad:
            self.assumed_encoding = True
            raise forms.ValidationError(str(bad.problems[0])) from None
        if assumed:
            self.assumed_encoding = True
            self.notes.append(encodings.note(name, assumed, text.split()))
        return text_of(text)
