from megagame.core.kit.audiences import CONTROL, roles
from megagame.core.kit.models import Holder

CEO, SECURITY, RESEARCH = "ceo", "security", "research"
RUNNER, FREELANCER = "runner", "freelancer"
PRESS, GOVERNMENT = "press", "government"

ROLES = {
    CONTROL: "Control",
    CEO: "CEO",
    SECURITY: "Security",
    RESEARCH: "Research",
    RUNNER: "Runner",
    FREELANCER: "Freelancer",
    PRESS: "Press",
    GOVERNMENT: "Government",
}
RUNNING_ROLES = (RUNNER, FREELANCER)

CORPORATE = roles(CEO, SECURITY, RESEARCH)
RUNNERS = roles(*RUNNING_ROLES)

# Kinds of team and of holder. The press and the government are kinds as well as roles, and a
# freelancer's holder is a runner's.
CORPORATION, GANG, WORLD = "corporation", "gang", Holder.WORLD
HEADINGS = {
    WORLD: "The city",
    CORPORATION: "Corporations",
    GANG: "Gangs",
    RUNNER: "Runners",
    PRESS: "Press",
    GOVERNMENT: "Government",
}
