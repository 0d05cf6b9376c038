"""The campaign's roles, numbers, phases and house rules."""

from megagame.core.kit.audiences import Secrecy, roles
from megagame.core.kit.system import UNBOUNDED, Setting, Tracker

PLAYER = "player"
PLAYERS = roles(PLAYER)
FACTION, MERCENARY = "faction", "mercenary"
ORDERS, POSTING, RESOLVING = "orders", "operations", "resolution"


def _pool(name: str, label: str) -> Tracker:
    return Tracker(name, label, Secrecy.TEAM, currency=True, least=0, most=UNBOUNDED, decimals=2)


RP, MP, PERMANENT = _pool("rp", "RP"), _pool("mp", "MP"), _pool("permanent_mp", "Permanent MP")
POOLS = (RP, MP, PERMANENT)

ORDERS_DAY = Setting("orders_day", "The day of the month on which orders are due", 5, 1, 20)
POSTING_DAYS = Setting("posting_days", "Days in which to open operations", 7, 1, 14)
REMINDER_HOURS = Setting("reminder_hours", "Hours before the deadline to remind", 48, 0, 240)
PATIENCE_HOURS = Setting("patience_hours", "Hours before a silent side is reminded", 72, 1, 240)
POOL_RESET = Setting("pool_reset", "A turn on which the permanent pool refills", 44, 1, 999)
FREE_RESEARCH = Setting("free_research", "The first turn with a free R&D roll", 20, 1, 999)
CAPITAL_SHOCK = Setting("capital_shock", "Turns of income lost round a fallen capital", 1, 0, 12)
PRINTED_SKILLS = Setting("printed_skills", "Heroic teams have +2 and Legendary +1, as printed", 0)
LAST_TURN = Setting("last_turn", "The last turn, or 0 to play on", 0, 0, 999)
SETTINGS = (
    *(ORDERS_DAY, POSTING_DAYS, REMINDER_HOURS, PATIENCE_HOURS),
    *(POOL_RESET, FREE_RESEARCH, CAPITAL_SHOCK, PRINTED_SKILLS, LAST_TURN),
)
