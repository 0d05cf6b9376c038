from facilities import services as facilities
from facilities import shop
from megagame.core.kit.system import Phase, Setting
from research import table
from runs.commands import jobs, questions, work
from runs.play import queue

SETUP = Phase(
    "setup",
    "Setup",
    Setting("setup_minutes", "Minutes of Setup", 15, 1, 240),
    opening=[facilities.renew_free_removals, facilities.tell_of_openings],
    closing=[shop.close_auctions],
)
ACTION = Phase(
    "action",
    "Action",
    Setting("action_minutes", "Minutes of Action", 15, 1, 240),
    opening=[queue.open_action, table.deal],
    closing=[queue.ring_bell, work.ring_bell, facilities.stand_all_down],
)
TEAM_TIME = Phase(
    "team_time",
    "Team Time",
    Setting("team_time_minutes", "Minutes of Team Time", 5, 1, 240),
    opening=[jobs.expire],
    closing=[queue.end_overtime, questions.lapse],
)
