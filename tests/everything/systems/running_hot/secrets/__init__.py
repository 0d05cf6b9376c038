from tests.everything.systems.running_hot import PLAYBOOK

secret = PLAYBOOK.secret
ACME = ("Ceo", "Security", "Research")
CATS = ("Ada", "Ben")
