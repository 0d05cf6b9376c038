"""The column for wording that the app plays, while players see the printed text."""

from collections.abc import Callable

from django import forms

from megagame.core.kit.sheets import InText, Naming, Prose
from megagame.running_hot_base.lingo import Worded
from megagame.running_hot_base.wording.lingo import Lingo

# How a card's text names a card or a facility type: "Beat Door", "Unlocks the Zoo facility".
NAMED_ON_A_CARD = InText(
    before=r"\b(?:unlocks?:?|beats?|bypass|against|for|to) (?:an? |any |the )?[\"“]?|“",
    after=r"[\"”]?(?: facility| card)? *(?:[;,.\n]|$)|”",
)
UNREAD = "The app can't read {what}. The card editor can build it from lists."


class Builder(forms.Textarea):
    class Media:
        js = [forms.Script("js/running_hot/phrases.js", type="module")]


class PlaysAs(Prose):
    takes = "Wording that the app plays instead of the printed text"

    def __init__(self, kind: str, example: str, naming: Naming = NAMED_ON_A_CARD) -> None:
        """`kind` says which phrases the editor offers."""
        super().__init__(naming)
        self.widget, self.example = Builder({"rows": 3, "data-phrases": kind}), example


def check_read(form: Worded, read: Callable[[str, Lingo], object]) -> None:
    """Unlike printed text, it is no use unless it is understood."""
    if (text := form.cleaned_data.get("plays_as")) and read(text, form.lingo) is None:
        form.add_error("plays_as", UNREAD.format(what="this"))
