"""`make benchmark`. Everything runs on loopback, in a scratch folder."""

import argparse
import tempfile
from pathlib import Path

from tests.benchmark import (
    balance,
    campaigns,
    growing,
    importing,
    killing,
    online,
    pushing,
    repairing,
    scale,
    tables,
    wide,
    workbooks,
)

PARTS = {
    # First, since a child's peak memory starts from this process's own.
    "import": importing.measure,
    "push": pushing.on_a_laptop,
    "hosted": pushing.hosted,
    "crowd": pushing.crowd,
    "hosted-crowd": pushing.hosted_crowd,
    "game": pushing.whole_game,
    "flood": pushing.flood,
    "scale": scale.measure,
    "wide": wide.measure,
    "growth": growing.measure,
    "repairs": repairing.measure,
    "workbook": workbooks.measure,
    "campaign": campaigns.measure,
    "table": tables.measure,
    "online": online.measure,
    "balance": balance.measure,
    "kills": killing.measure,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
for part in parser.parse_args().parts or PARTS:
    with tempfile.TemporaryDirectory() as folder:
        for what, figure in PARTS[part](Path(folder)):
            print(f"{what:60} {figure}", flush=True)
