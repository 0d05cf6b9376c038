from runs.models.between import Contract, Deed, Intel, Job, Remedy, Shift, Worker
from runs.models.runs import Edge, Encounter, Event, Member, Muster, Run, Status, Step

__all__ = [
    "Contract",
    "Deed",
    "Edge",
    "Encounter",
    "Event",
    "Intel",
    "Job",
    "Member",
    "Muster",
    "Remedy",
    "Run",
    "Shift",
    "Status",
    "Step",
    "Worker",
]
