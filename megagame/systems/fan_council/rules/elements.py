"""The kinds of thing that a hex can hold."""

NATIONAL, REGIONAL, CONTROL = "national_capital", "regional_capital", "control_world"
MEMBER, ZONE, STATION = "member_world", "homeworld_zone", "space_station"
MF, IC, PF, RS, SY, HALF_SY, BOX_FACTORY = (
    "mf",
    "ic",
    "pf",
    "rs",
    "sy",
    "half_sy",
    "black_box_factory",
)

WORLDS = {
    NATIONAL: "National capital",
    REGIONAL: "Regional capital",
    CONTROL: "Control world",
    ZONE: "Homeworld zone",
    STATION: "Space station",
    MEMBER: "Member world",
}
IMPROVEMENTS = {
    MF: "Military factory",
    SY: "Shipyard",
    HALF_SY: "Half shipyard",
    RS: "Recharge station",
    IC: "Improved communications",
    PF: "Prestigious facility",
    BOX_FACTORY: "Black box factory",
}
LABELS = WORLDS | IMPROVEMENTS
CAPITALS = (NATIONAL, REGIONAL)
# A hex needs one of these before it can be improved.
DEVELOPED = (*CAPITALS, CONTROL, ZONE, STATION)
YARDS = (SY, HALF_SY)
FACTORIES = (MF, *YARDS)
STOCKPILES = (*CAPITALS, PF, ZONE)
