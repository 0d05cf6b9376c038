"""Form fields that take cells as people type them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches
from typing import Any
from unicodedata import normalize

from django import forms
from django.core.validators import validate_email

from megagame.decks.naming import Listed, Naming

MOST_TEXT, MOST_BRIEFING, MOST_LISTED = 2000, 50_000, 40
# Between the names of a list, as it is stored.
SEPARATOR = "; "
TOO_LONG = {"max_length": "This may have %(limit_value)d characters, and it has %(show_value)d."}


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What people put for nothing, for yes and for no, in lower case.
NOTHING = frozenset({"-", "--", "---", "–", "—", "−", "n/a", "n.a.", "none"})
TICKED = _words("""yes on y 1 x ✓ ✔ ☑ ☒ ✅ true wahr vrai verdadero verdadeiro vero waar sant sand
    sann tosi prawda pravda igaz doğru истина""")
UNTICKED = _words("""☐ false falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda
    hamis yanliş ложь""")
CROSSED = _words("no off n 0 ✗ ✘ ✕ ✖ ❌ ❎")
UNITS = r"cr|cred(?:it)?s?|pts?|points?|votes?|[¢£$€¥₡]"


def fold(text: str) -> str:
    """The form in which names are compared: `Charge cost` is `charge_cost`."""
    return re.sub(r"[\W_]+", "_", normalize("NFKC", text).casefold()).strip("_")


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
    # In a file, these stand for a blank cell.
    blanks: frozenset[str] = NOTHING
    # For the blank workbook: what it takes, and an example where the demo pack has none.
    takes, example = "Text", ""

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

    def __init__(self, naming: Naming | None = None, most: int = MOST_TEXT) -> None:
        super().__init__(max_length=most, required=False, error_messages=TOO_LONG)
        self.naming = naming

    def to_python(self, value: Any) -> str:
        return "\n".join(_printable(value).strip().splitlines())


class Markdown(Prose):
    """Its cell may instead name a `.md` file, since Excel's hold only 32,767 characters."""

    widget = forms.Textarea({"rows": 12})
    takes = "Markdown, or the name of a .md file in the pack"
    example = "You are **in debt** to the wrong people."

    def __init__(self) -> None:
        super().__init__(most=MOST_BRIEFING)


class Image(Words):
    """With no file named, a row gets the one that is named after it, and then `called`."""

    takes, example = "The name of an image in the pack", "picture.png"

    def __init__(self, called: str = "") -> None:
        super().__init__(200, required=False)
        self.called = called


class Email(Words):
    takes, example = "One e-mail address", "player@example.org"

    def __init__(self) -> None:
        super().__init__(254, required=False)

    def to_python(self, value: Any) -> str:
        """As a mail program copies one, too: `Name <address>`, or `mailto:address`."""
        typed = super().to_python(value)
        found = re.fullmatch(r"(?:[^<>@]*<|mailto:)?([^<> ]+)>?", typed[:400], re.IGNORECASE)
        try:
            if typed:
                validate_email(found[1] if found else "")
        except forms.ValidationError:
            raise forms.ValidationError(f"“{typed[:60]}” isn't one e-mail address.") from None
        return found[1] if found else ""


class Handle(Words):
    """Whether it finds anyone is for Discord to say."""

    takes, example = "A Discord username, or a user ID", "their_username"

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> str:
        return super().to_python(value).strip("<@!> ")


class Code(Words):
    def __init__(self, required: bool = True) -> None:
        super().__init__(40, required)

    def to_python(self, value: Any) -> str:
        return super().to_python(value).upper()


class Number(Column, forms.IntegerField):
    def __init__(self, least: int = 0, most: int = 9999, required: bool = False) -> None:
        blank = {"required": "This can't be blank."}
        super().__init__(min_value=least, max_value=most, required=required, error_messages=blank)
        self.example = str(min(max(least, 2), most))

    def to_python(self, value: Any) -> int | None:
        text = typed = _printable(value).strip()
        if counted := re.fullmatch(rf"[¢£$€¥₡]?\s*([^\sa-z]+?)\s*(?:{UNITS})?\.?", text[:40], re.I):
            text = counted[1] + text[40:]
        # A narrow spreadsheet column shows 24 as 2.4E+01.
        if re.fullmatch(r"\d(\.\d{1,9})?E\+0?\d", text, re.IGNORECASE):
            text = f"{Decimal(text).normalize():f}"
        # 3.0 and 3,00 are 3, but 1.000 might be 1 or 1000.
        whole = re.fullmatch(r"([+-]?\d{1,9})(?:[.,]00?)?", text.replace("−", "-"))
        if text and not whole:
            raise forms.ValidationError(f"“{typed[:40]}” isn't a whole number in plain digits.")
        return int(whole[1]) if whole else None


class Quantity(Column, forms.CharField):
    """An exact decimal, kept as text. Its mark may be a point or a comma."""

    takes, example = "A number, with up to three decimal places", "1.25"

    def __init__(self, least: int = 0, most: int = 1_000_000, required: bool = False) -> None:
        super().__init__(required=required, error_messages={"required": "This can't be blank."})
        self.least, self.most = least, most

    def to_python(self, value: Any) -> str:
        typed = _printable(value).strip()
        if not (text := typed.replace("−", "-")):
            return ""
        if re.fullmatch(r"\d(\.\d{1,9})?E[+-]0?\d", text, re.IGNORECASE):
            text = f"{Decimal(text).normalize():f}"
        if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
            raise forms.ValidationError(f"“{typed}” could be read two ways. Leave out the comma.")
        if not re.fullmatch(r"[+-]?(\d{1,9}|\d{0,9}[.,]\d{1,3}0*)", text[:40], re.ASCII):
            raise forms.ValidationError(
                f"“{typed[:40]}” isn't a number with up to three decimal places."
            )
        if not self.least <= (number := Decimal(text[:40].replace(",", "."))) <= self.most:
            raise forms.ValidationError(f"This goes from {self.least} to {self.most}.")
        return f"{number.normalize() + 0:f}"


class OneOf(Words):
    def __init__(self, options: Iterable[str], required: bool = True) -> None:
        super().__init__(required=required)
        self.options = list(options)
        self.example = self.options[0].replace("_", " ")
        self.widget = forms.Select(choices=[(each, each) for each in ("", *self.options)])

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        if typed and fold(typed) not in self.options:
            options, hint = ", ".join(self.options), did_you_mean(fold(typed), self.options)
            among = f"one of: {options}" if len(self.options) <= MOST_LISTED else "a known name"
            raise forms.ValidationError(f"“{typed[:40]}” isn't {among}.{hint}")
        return fold(typed)


class YesNo(OneOf):
    def __init__(self) -> None:
        super().__init__(["yes", "no"], required=False)

    def to_python(self, value: Any) -> str:
        said = box(str(value or ""))
        return super().to_python(
            "yes" if said in TICKED else "no" if said in UNTICKED | CROSSED else value
        )


def box(cell: str) -> str:
    """A tick or a cross, without the character that makes it an emoji."""
    return cell.replace("\ufe0f", "").strip().lower()


class Names(Column):
    """Several codes or names in one cell, parted by semicolons or line breaks.

    Commas part them too, but only the whole pack can say which of those belong to a name.
    """

    naming = Listed(SEPARATOR)
    takes = "A list, parted by semicolons"

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[str]:
        if len(text := _printable(value)) > MOST_TEXT or "\0" in text:
            raise forms.ValidationError(f"This may have {MOST_TEXT} characters, all of them text.")
        names = (" ".join(name.split()).strip(", ") for name in re.split(r"[;\r\n]", text))
        return [name for name in names if name]


class Attachments(Names):
    takes, example = "The names of PDFs in the pack, parted by semicolons", "map.pdf; letter.pdf"


def text_or_image(form: forms.Form, column: str) -> None:
    if form.cleaned_data.get(column) == "" and not form.cleaned_data.get("image"):
        form.add_error(column, "This can't be blank, unless the card has an image.")
