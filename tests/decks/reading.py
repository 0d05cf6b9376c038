"""Opening a file as the importer does, with no game."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from megagame.core.packs import games, sources
from megagame.decks.files import open_files
from megagame.decks.pack import Choices


def opened(name, data, **choices):
    stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
    papers = open_files([(name, stream)], sources.columns(), alone=True)
    return games.read(games.recognised(papers), papers, Choices(**choices))


def cells(pack, column):
    """Down the first sheet that was handed over, which must have no problems."""
    assert pack.problems == []
    return [row.cells.get(column) for row in next(iter(pack.given.values()))]


def said(pack):
    return " ".join([*map(str, pack.problems), *pack.notes])


def zipped(files):
    with ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def a_png(mode="RGB", colour="red"):
    Image.new(mode, (20, 20), colour).save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def a_pdf(words="A map"):
    Image.new("RGB", (20, 20)).save(out := io.BytesIO(), "PDF", title=words)
    return out.getvalue()
