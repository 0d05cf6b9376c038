from tests.everything.systems.running_hot import PLAYBOOK

story = PLAYBOOK.story
PLAYERS = "ceo security research runner freelancer press government"
RUNNERS = "control runner freelancer"
