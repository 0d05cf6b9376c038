"""Markdown, as organisers write briefings in it."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


@cache
def _parser() -> "MarkdownIt":
    """HTML stays text, and no image loads from outside. Each line break is kept."""
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default", {"breaks": True, "maxNesting": 20}).disable(["image", "code"])


@lru_cache(maxsize=256)
def as_html(text: str) -> SafeString:
    parsed = _parser().parse(text)
    for token in parsed:
        # The page's own headings are above these, and its policy refuses a table's inline styles.
        if token.type.startswith("heading_"):
            token.tag = f"h{min(int(token.tag[1]) + 2, 6)}"
        token.attrs.pop("style", None)
        for link in (each for each in token.children or () if each.type == "link_open"):
            link.attrs |= {"target": "_blank", "rel": "noreferrer"}
    return SafeString(_parser().renderer.render(parsed, _parser().options, {}))
