from megagame.core.kit.system import Setting

TABLE = Setting("research_table", "Equations are played on phones, not with real cards", 1)
GO = Setting("go_seconds", "Seconds for a go at the research table", 45, 5, 600)
AGAIN = Setting("again_discount", "Discount on researching an unlock again, %", 50, 0, 100)
SHARED = Setting("shared_discount", "Discount from a shared technology, %", 50, 0, 100)
UPGRADE = Setting(
    "upgrade_cost", "Points to upgrade a research card, times its new value", 2, 0, 20
)
TOP_VALUE = Setting("top_value", "The highest that a research card can be upgraded to", 5, 1, 20)

SETTINGS = (TABLE, GO, AGAIN, SHARED, UPGRADE, TOP_VALUE)
