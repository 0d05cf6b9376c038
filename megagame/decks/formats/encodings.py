"""From bytes to text. Nothing is guessed: statistics misread short files."""

import codecs
from typing import NamedTuple

from megagame.decks.sheet import bad_file

ASSUMED = "cp1252"
# Those that the preview offers. The command line takes any that Python knows.
OFFERED = {
    ASSUMED: "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp1258": "Windows-1258 (Vietnamese)",
    "cp874": "Windows-874 (Thai)",
    "mac-roman": "Mac Roman (Western European)",
    "cp850": "DOS 850 (Western European)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "cp950": "Big5 (Traditional Chinese)",
    "cp949": "Windows-949 (Korean)",
}


class Decoded(NamedTuple):
    text: str
    # Blank if it was Unicode.
    assumed: str


def named(name: str) -> str:
    """Raises LookupError unless it is an encoding of text."""
    "a".encode(name)
    return codecs.lookup(name).name


def decoded(file: str, data: bytes, encoding: str = "") -> Decoded:
    """By its byte order mark, or as UTF-8, or else in this encoding."""
    # Imported late, as the workbooks' libraries are: each takes megabytes, and play needs none.
    from bs4.dammit import UnicodeDammit

    wanted = encoding or ASSUMED
    label = OFFERED.get(wanted, wanted)
    found = UnicodeDammit(data, user_encodings=["utf-8", wanted])
    used = named(found.original_encoding or "utf-8")
    is_unicode = used.startswith("utf")
    if data and (found.contains_replacement_characters or not (is_unicode or used == wanted)):
        raise bad_file(
            file, f"This is neither Unicode nor {label}. Choose its encoding, or save it as UTF-8."
        )
    return Decoded(found.unicode_markup or "", "" if is_unicode else label)


def note(file: str, assumed: str, samples: list[str]) -> str:
    shown = next((each.strip()[:60] for each in samples if not each.isascii()), "")
    return (
        f"{file} isn't Unicode, so it was read as {assumed}, which gives “{shown}”. "
        "If that is wrong, choose another encoding, or save it as UTF-8."
    )
