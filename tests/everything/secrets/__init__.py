"""Every secret in the game, with who is in on it. Control is, unless it says otherwise.

Each sets the scene and returns a function that plays on in one of two ways.
"""

SECRETS = []
ACME = ("Ceo", "Security", "Research")
CATS = ("Ada", "Ben")


def secret(*insiders, control_is_shown=True):
    everyone = (*insiders, "Control") if control_is_shown else insiders
    return lambda scene: SECRETS.append((scene, everyone)) or scene
