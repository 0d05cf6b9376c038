"""The kinds of cell that only this system's sheets have."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from django import forms

from megagame.core.kit.sheets import Names, Prose, Words, fold
from megagame.systems.custom.design import ranges
from megagame.systems.custom.formulas.parsing import Unreadable, parse

MOST_NAME = 30


def _hint(field: "Read | Formula | List", takes: str, example: str) -> None:
    """For the blank workbook, and the row editor."""
    field.takes, field.example = takes, example
    field.widget.attrs |= {"placeholder": f"e.g. {example}", "title": takes}


class Label(Words):
    """A name that the app also goes by, in its folded form."""

    def __init__(self, required: bool = True, example: str = "") -> None:
        super().__init__(MOST_NAME, required)
        self.example = example

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        if typed and len(typed) <= MOST_NAME and not 0 < len(fold(typed)) <= MOST_NAME:
            raise forms.ValidationError(f"This needs 1 to {MOST_NAME} letters or figures.")
        return typed


class Figure(Words):
    """It is kept as text, so that it stays exact."""

    takes, example = "A number, which may have decimals", "2"

    def __init__(self, required: bool = False) -> None:
        super().__init__(30, required)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        text = typed.replace("−", "-").replace("–", "-").removeprefix("+")
        if re.fullmatch(r"-?[1-9][0-9]{0,2},[0-9]{3}", text):
            raise forms.ValidationError(
                f"“{typed}” could be thousands or decimals. Write it with no comma."
            )
        if text and not re.fullmatch(r"-?([0-9]{1,10}|[0-9]{0,10}[.,][0-9]{1,9}) ?%?", text):
            raise forms.ValidationError(f"“{typed[:40]}” isn't a number in plain digits.")
        number = Decimal(text.replace(",", ".").rstrip(" %") or 0) / (100 if "%" in text else 1)
        return text and f"{number.normalize():f}"


class Level(Figure):
    """A tracker's number, or one of its labels."""

    def to_python(self, value: Any) -> str:
        is_words = re.match(r"\s*[^\W\d]", str(value or ""))
        return Words.to_python(self, value) if is_words else super().to_python(value)


class Read(Words):
    """Text with a small form of its own. `read` raises Unreadable."""

    def __init__(self, read: Callable[[str], object], takes: str, example: str) -> None:
        super().__init__(80, required=False)
        self.read = read
        _hint(self, takes, example)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        try:
            if 0 < len(typed) <= 80:
                self.read(typed)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None
        return typed


def turns() -> Read:
    return Read(ranges.turns, "Turns, such as 1, 2-4, 3-, odd or even. Blank is all", "2-")


class Formula(Prose):
    """Only its spelling is checked here. What it names is checked with the whole pack."""

    def __init__(self, start: str, example: str) -> None:
        super().__init__()
        self.start = start
        _hint(
            self, {"formula": "A formula", "effects": "Effects", "cost": "A cost"}[start], example
        )

    def validate(self, value: str) -> None:
        try:
            if value and len(value) <= (self.max_length or 0):
                parse(value, self.start)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None


class List(Names):
    def __init__(self, takes: str, example: str) -> None:
        super().__init__()
        _hint(self, f"{takes}, parted by semicolons", example)
