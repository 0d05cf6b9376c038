from megagame.core.system import Setting

RECESS = Setting(
    "recess_minutes", "Minutes into Setup that the Council goes into recess", 5, 1, 240
)
ABSENCE = Setting("absence_cost", "Political Will lost by missing the Council", 1, most=20)
VOTE = Setting("vote_seconds", "Seconds before the Chair may close a vote", 60, most=900)
LAST_CALL = Setting(
    "last_call_seconds", "Seconds before the bell that all votes open", 120, most=900
)

SETTINGS = (RECESS, ABSENCE, VOTE, LAST_CALL)
