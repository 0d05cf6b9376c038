"""The small pack, with an invented card of every kind that the wording can say."""

import csv
import io
from pathlib import Path

from tests import pack

TECHNOLOGIES = """code,name,effect,cog
X1,Dividend,Income +2; Stability -1
X2,Rents,Gain 3 Credits each turn for each Security facility
X3,Prefab,Facilities cost 3 less to build; Reordering costs 1 less
X4,Racks,+1 cyber slot in each facility
X5,Drill,Your physical cards have +2 strength where you direct Security
X6,Ice,+1 strength for cyber cards
X7,Standby,1 free activation each run
X8,Library,Draw 2 extra research cards
X9,Network,"Income +1 at 1, 2 and 5 Research facilities"
XA,Samples,Whoever accesses this facility gets a Patch
XB,Foundry,"Twice a turn, make a Crowbar for 2 Credits"
XC,Printer,"If you have 2 or more Research facilities, pay 2 points times its value to add a research card of value 3 to 5 in any suit to your deck\""""
ABILITIES = """code,name,holders,effect
A1,Dumpster,Dot,"In Setup, choose a facility and roll Charisma. If you have more successes than failures, locate 1 technology, otherwise warn Security"
A2,Heavies,Rival,"Once per turn, pay 5 Credits to wound a Tagged runner"
A3,Warrant,Rival,Pay 4 Credits to bar a Tagged runner from running this turn
A4,Masons,Rival,You may build a facility for another corporation
A5,Pension,Fay,"In Team Time, gain 2 Credits"
A6,Hunch,Cy,Control tells you one true thing
A7,Day Off,Cy,"Once a game, choose: remove 1 Wound or gain 3 Credits\""""


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def text_of(sheet):
    return Path(__file__).with_name(f"{sheet}.csv").read_text(encoding="utf-8")


def _added_to(sheet, text):
    rows, merged = rows_of(pack.SHEETS[sheet]) + rows_of(text), io.StringIO()
    writer = csv.DictWriter(merged, dict.fromkeys(name for row in rows for name in row))
    writer.writeheader()
    writer.writerows(rows)
    return merged.getvalue()


PROTECTION, EQUIPMENT = map(rows_of, map(text_of, ("protection", "equipment")))
SHEETS = {sheet: _added_to(sheet, text_of(sheet)) for sheet in ("protection", "equipment")} | {
    "technologies": _added_to("technologies", TECHNOLOGIES),
    "abilities": ABILITIES,
}
