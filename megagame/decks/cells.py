"""Form fields that take cells as people type them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from django import forms

from megagame.decks.naming import Listed, Naming

MOST_TEXT = 2000
# Between the names of a list, as it is stored.
SEPARATOR = "; "
TOO_LONG = {"max_length": "This may have %(limit_value)d characters, and it has %(show_value)d."}


def fold(text: str) -> str:
    """The form in which names are compared: `Charge cost` is `charge_cost`."""
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def _printable(value: Any) -> str:
    """Without the invisible characters that pasting brings, and that a workbook can't hold."""
    return re.sub(r"[\x01-\x08\x0e-\x1f\u200b\ufeff\ufffe\uffff]", "", str(value or ""))


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word[:80], list(known), n=1)
    return f" Did you mean “{close[0]}”?" if close else ""


class Column(forms.Field):
    """The browser checks nothing and cuts nothing short, so a cell reads as it would in a file."""

    widget: Any = forms.TextInput({"autocomplete": "off"})
    # How its cells name other rows, where its sheet `refers` it to some.
    naming: Naming | None = None

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}


class Words(Column, forms.CharField):
    """A name or a line: stray spaces don't count."""

    naming: Naming | None = Listed()

    def __init__(self, most: int = 80, required: bool = True) -> None:
        blank = {"required": "This can't be blank."}
        super().__init__(max_length=most, required=required, error_messages=blank | TOO_LONG)

    def to_python(self, value: Any) -> str:
        return " ".join(_printable(value).split())


class RulesText(Words):
    """As long as `Prose`, but read as one line."""

    widget = forms.Textarea({"rows": 2})

    def __init__(self, naming: Naming | None = None) -> None:
        super().__init__(MOST_TEXT, required=False)
        self.naming = naming


class Prose(Column, forms.CharField):
    widget = forms.Textarea({"rows": 2})

    def __init__(self, naming: Naming | None = None) -> None:
        super().__init__(max_length=MOST_TEXT, required=False, error_messages=TOO_LONG)
        self.naming = naming

    def to_python(self, value: Any) -> str:
        return "\n".join(_printable(value).strip().splitlines())


class Code(Words):
    def __init__(self, required: bool = True) -> None:
        super().__init__(40, required)

    def to_python(self, value: Any) -> str:
        return super().to_python(value).upper()


class Number(Column, forms.IntegerField):
    def __init__(self, least: int = 0, most: int = 9999, required: bool = False) -> None:
        blank = {"required": "This can't be blank."}
        super().__init__(min_value=least, max_value=most, required=required, error_messages=blank)

    def to_python(self, value: Any) -> int | None:
        text = str(value or "").strip()
        # A narrow spreadsheet column shows 24 as 2.4E+01.
        if re.fullmatch(r"\d(\.\d{1,9})?E\+0?\d", text, re.IGNORECASE):
            text = f"{Decimal(text).normalize():f}"
        # 3.0 and 3,00 are 3, but 1.000 might be 1 or 1000.
        whole = re.fullmatch(r"([+-]?\d{1,9})(?:[.,]00?)?", text.replace("−", "-"))
        if text and not whole:
            raise forms.ValidationError(f"“{text[:40]}” isn't a whole number in plain digits.")
        return int(whole[1]) if whole else None


class OneOf(Words):
    def __init__(self, options: Iterable[str], required: bool = True) -> None:
        super().__init__(required=required)
        self.options = list(options)
        self.widget = forms.Select(choices=[(each, each) for each in ("", *self.options)])

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        if typed and fold(typed) not in self.options:
            options, hint = ", ".join(self.options), did_you_mean(fold(typed), self.options)
            raise forms.ValidationError(f"“{typed[:40]}” isn't one of: {options}.{hint}")
        return fold(typed)


class YesNo(OneOf):
    def __init__(self) -> None:
        super().__init__(["yes", "no"], required=False)

    def to_python(self, value: Any) -> str:
        usual = dict.fromkeys(["y", "true", "1", "x"], "yes") | dict.fromkeys(
            ["n", "false", "0"], "no"
        )
        return super().to_python(usual.get(fold(str(value or "")), value))


class Names(Column):
    """Several codes or names in one cell, parted by semicolons, commas or line breaks."""

    naming = Listed(SEPARATOR)

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[str]:
        if len(text := _printable(value)) > MOST_TEXT or "\0" in text:
            raise forms.ValidationError(f"This may have {MOST_TEXT} characters, all of them text.")
        names = (" ".join(name.split()) for name in re.split(r"[;,\n]", text))
        return [name for name in names if name]


def text_or_image(form: forms.Form, column: str) -> None:
    if form.cleaned_data.get(column) == "" and not form.cleaned_data.get("image"):
        form.add_error(column, "This can't be blank, unless the card has an image.")
