"""The combat orders with which an operation can be opened."""

from typing import NamedTuple

RAID, BATTLE, INVASION = "raid", "battle", "invasion"


class Mission(NamedTuple):
    label: str
    type: str
    # It is fought in space.
    naval: bool = False


MISSIONS = {
    "invasion": Mission("Invasion", INVASION),
    "battle": Mission("Battle", BATTLE),
    "trial": Mission("Trial", BATTLE),
    "recon_raid": Mission("Recon raid", RAID),
    "resource_raid": Mission("Resource raid", RAID),
    "destruction_raid": Mission("Destroy resources raid", RAID),
    "naval_recon": Mission("Naval recon", RAID, naval=True),
    "planned_engagement": Mission("Planned naval engagement", RAID, naval=True),
    "naval_engagement": Mission("Naval engagement", BATTLE, naval=True),
    "general_bombardment": Mission("General orbital bombardment", BATTLE, naval=True),
    "tactical_bombardment": Mission("Tactical orbital bombardment", BATTLE, naval=True),
    "blockade": Mission("Blockade", INVASION, naval=True),
    "commerce_disruption": Mission("Commerce disruption", INVASION, naval=True),
}
# These come of other orders.
OTHERS = {"hunt": Mission("Hunt", BATTLE), "": Mission("Passage", BATTLE, naval=True)}
EVERY = MISSIONS | OTHERS
