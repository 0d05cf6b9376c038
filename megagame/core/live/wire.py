"""Panels as they are sent: whole to a script or a poll, and as patches to a page's socket."""

import json
from collections.abc import Mapping
from functools import lru_cache

from rapidfuzz.distance import Levenshtein


def whole(panels: Mapping[str, str]) -> str:
    return "".join(
        f'<div id="panel-{name}" hx-swap-oob="innerMorph">{html}</div>'
        for name, html in panels.items()
    )


def patches(had: Mapping[str, str], panels: Mapping[str, str]) -> str:
    each = (f'"{name}":{_patch(had.get(name), html)}' for name, html in panels.items())
    return f'{{"patches":{{{",".join(each)}}}}}'


# A panel that everyone has changes in the same way for everyone.
@lru_cache(maxsize=32)
def _patch(old: str | None, new: str) -> str:
    """A list of what makes up the new lines: text, or the start and end of some old ones."""
    pieces: list[str | list[int]] = [new]
    if old:
        lines = new.split("\n")
        pieces = [
            [it.src_start, it.src_end]
            if it.tag == "equal"
            else "\n".join(lines[it.dest_start : it.dest_end])
            for it in Levenshtein.opcodes(old.split("\n"), lines)
            if it.tag != "delete"
        ]
    return json.dumps(pieces, ensure_ascii=False, separators=(",", ":"))
