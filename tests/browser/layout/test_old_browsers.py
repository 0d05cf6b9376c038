"""The stylesheets must work in Safari 15.4, Firefox 121 and Chrome 105."""

import re

from django.conf import settings

# What is tempting and too new, and would break a page rather than leave it plainer.
TOO_NEW = re.compile(
    r"\d[dsl]v[hw]\b|\dr?lh\b|\dcq[whib]\b|@container|@scope|subgrid|color-mix\(|light-dark\("
    r"|:nth-child\([^)]* of |@media[^{]*[<>]|&"
)


def test_nothing_newer_is_used_outside_a_supports_rule():
    sheets = sorted((settings.ASSETS / "static" / "css").rglob("*.css"))
    assert sheets
    for sheet in sheets:
        css = re.sub(r"/\*.*?\*/", "", sheet.read_text("utf-8"), flags=re.DOTALL)
        css = re.sub(r"@supports[^{]*\{([^{}]*\{[^{}]*\})*\s*\}", "", css)
        assert not TOO_NEW.findall(css), sheet.name
