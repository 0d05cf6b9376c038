"""Every secret in the game, with who is in on it. Control always is.

Each sets the scene and returns a function that plays on in one of two ways.
"""

SECRETS = []
ACME = ("Ceo", "Security", "Research")
CATS = ("Ada", "Ben")


def secret(*insiders):
    return lambda scene: SECRETS.append((scene, insiders)) or scene
