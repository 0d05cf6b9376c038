from runs.models.between import Contract, Deed, Intel, Job, Remedy, Shift, Worker
from runs.models.runs import (
    Edge,
    Encounter,
    Event,
    Infection,
    Member,
    Muster,
    Pending,
    Run,
    Status,
    Step,
)

__all__ = [
    "Contract",
    "Deed",
    "Edge",
    "Encounter",
    "Event",
    "Infection",
    "Intel",
    "Job",
    "Member",
    "Muster",
    "Pending",
    "Remedy",
    "Run",
    "Shift",
    "Status",
    "Step",
    "Worker",
]
