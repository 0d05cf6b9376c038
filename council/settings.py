from megagame.core.kit.system import Setting

# The part fills in the labels.
RECESS = Setting(
    "recess_minutes", "Minutes into {agenda} that the Council goes into recess", 5, 1, 240
)
ABSENCE = Setting("absence_cost", "{weight} lost by missing the Council", 1, most=20)
VOTE = Setting("vote_seconds", "Seconds before the Chair may close a vote", 60, most=900)
LAST_CALL = Setting(
    "last_call_seconds", "Seconds before the bell that all votes open", 120, most=900
)
MEMBERS_DRAFT = Setting("members_draft", "Only Council members draft agendas", 0)

SETTINGS = (RECESS, ABSENCE, VOTE, LAST_CALL, MEMBERS_DRAFT)
