import re

import pytest

from megagame.running_hot_base import wording
from tests.servers import ROOT

READERS = ["challenge", "consequence", "equipment", "standing", "ability"]
SECTIONS = (ROOT / "docs" / "wording.md").read_text(encoding="utf-8").split("\n## ")[1:6]
EXAMPLES = [
    (getattr(wording, f"read_{reader}"), text)
    for reader, section in zip(READERS, SECTIONS, strict=True)
    for row in re.findall(r"^\|.*", section, re.MULTILINE)
    for text in re.findall("`(.+?)`", row)
]


@pytest.mark.parametrize(("read", "text"), EXAMPLES)
def test_every_example_in_the_docs_is_understood(read, text):
    assert read(text)
