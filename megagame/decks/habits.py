"""What people and their spreadsheets put in a sheet that isn't what it seems."""

import re
from collections.abc import Mapping

from django import forms

from megagame.decks.cells import NOTHING, UNTICKED, Number, box
from megagame.decks.formats.grid import Mark

# In any language, an error is a hash and capitals. Nearly all then have a mark or a stroke.
ERROR = re.compile(
    r"#[¡¿]?(?![^\n]*[a-zа-я])\w[\w/. ]*[!?]|#[^\Wa-zа-я\d]+/[^\Wa-zа-я]+|###+"  # noqa: RUF001
    r"|#(NV|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI|GETTING_DATA)"
    r"|(Err|Error|Errore|Erro|Fehler|Fout|Fel) ?: ?[57]\d\d"
)
TOTAL = re.compile(
    r"((sub|grand)[ -]?)?(totale?s?|totaal|totalt|sum|summe|somme|suma|gesamt|count|Σ)"
    r"( (cost|cards|players|rows))?[\s:=(]*[\d.,]*\)?",
    re.IGNORECASE,
)
FIGURE = re.compile(r"[-−+£$€¢]?[\d.,]+ ?\w{0,7}|=.*")
RULED = re.compile(r"([-=_*~`])\1{2,}")
# A spreadsheet hides the apostrophe that keeps these as text, but a CSV file shows it.
ESCAPED = re.compile(r"""'([-+=@#].*)|="([^"]*)\"""", re.DOTALL)


def why_left_out(cells: list[str], names: list[str], spans_columns: bool) -> str:
    """Of a row's cells in the sheet's own columns. `names` are those that would name it."""
    said = [each for cell in cells if (each := cell.strip()) and each.lower() not in NOTHING]
    if any(name.strip().lower() == "none" for name in names):
        return ""
    if not said:
        return "nothing for this sheet"
    if all(box(each) in UNTICKED for each in said) and not any(map(str.strip, names)):
        return "only an unticked box"
    if len(said) == 1 and spans_columns:
        return "only a heading"
    if all(map(RULED.fullmatch, said)):
        return "only a line"
    if TOTAL.fullmatch(said[0]) and all(FIGURE.fullmatch(each) for each in said[1:]):
        return "totals"
    return ""


def as_meant(cell: str, field: forms.Field) -> str:
    if escaped := ESCAPED.fullmatch(cell):
        return escaped[1] or escaped[2]
    return "" if cell.strip().lower() in getattr(field, "blanks", NOTHING) else cell


def needs_quoting(cell: str) -> bool:
    """Whether, written plainly into a workbook, it would come back as something else."""
    patterns = (ERROR, TOTAL, ESCAPED)
    return cell.lower() in NOTHING or any(each.fullmatch(cell) for each in patterns)


def flaw_in(cell: str, mark: str | None, field: forms.Field, address: str) -> str:
    retype = "Format the cell as text, and type it again."
    if mark == Mark.ERROR or (mark is None and len(cell) < 30 and ERROR.fullmatch(cell.strip())):
        typed = it if (it := getattr(field, "example", "")).startswith("+") else "+1 die"
        return (
            f"This cell shows the error {cell.strip()}. To type text such as {typed}, put an "
            f"apostrophe first: '{typed}."
        )
    flaws: Mapping[str | None, str] = {
        Mark.UNSAVED: f"{address} is a formula with no saved value. Open the file in a "
        "spreadsheet and save it again, or type the value.",
        Mark.DATE: f"The spreadsheet has made {address} a date or a time. {retype}",
        Mark.MERGED: f"{address} is merged with the cell to its left. Give each column its own.",
    }
    if mark == Mark.SCIENTIFIC and not isinstance(field, Number):
        return f"The spreadsheet has made {address} the number {cell}. {retype}"
    return flaws.get(mark, "")
