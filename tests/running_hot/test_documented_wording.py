import re

import pytest

from megagame.running_hot_base.wording import read_challenge, read_consequence, read_equipment
from tests.servers import ROOT

SECTIONS = (ROOT / "docs" / "wording.md").read_text(encoding="utf-8").split("\n## ")[1:4]
EXAMPLES = [
    (read, text)
    for read, section in zip(
        (read_challenge, read_consequence, read_equipment), SECTIONS, strict=True
    )
    for text in re.findall("`(.+?)`", section)
]


@pytest.mark.parametrize(("read", "text"), EXAMPLES)
def test_every_example_in_the_docs_is_understood(read, text):
    assert read(text)
