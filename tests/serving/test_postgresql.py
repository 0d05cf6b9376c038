import os
import subprocess
import sys

import pytest

from tests.servers import ROOT
from tests.services import postgresql


@pytest.mark.needs("initdb", "postgres")
def test_those_marked_for_both_databases_pass_on_postgresql(tmp_path):
    with postgresql(tmp_path) as url:
        ran = subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "-m", "both_databases", "tests/core"],
            cwd=ROOT,
            env=os.environ | {"MEGAGAME_TEST_DATABASE": url},
            capture_output=True,
            text=True,
        )
    assert ran.returncode == 0, ran.stdout[-4000:]
