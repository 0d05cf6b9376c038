"""A formula as a player reads it."""

import re

WORDINGS = {
    r"[\[\]]": "",
    r"\bNEXT_TO\(([^(),]+), ?([^(),]+)\)": r"\1 next to \2",
    r'\bHAS\("([^"]+)"\)': r"\1 in hand",
    r'\bLOOKUP\("([^"]+)", ?([^(),]+)\)': r"the \1 table at \2",
    r"(?<![\w.])(?<!the )(origin|target)\b": r"the \1",
    r"(?<![\w.])(?<!your )team\b": "your team",
    r"(?<![\w.])seat\b": "you",
    r"(?<=[^\W\d])\.(?=[^\W\d])": "’s ",
    r"you’s": "your",
    **{"<>|!=": "≠", "<=": "≤", ">=": "≥", r"\*": "×"},
}


def plainly(source: str) -> str:
    for pattern, words in WORDINGS.items():
        source = re.sub(pattern, words, source, flags=re.IGNORECASE)
    return source
