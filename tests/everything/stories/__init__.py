"""Short stretches of play that between them give every command.

Each names the commands that it is there for, under the roles that may ever give them.
Text that a person would type starts with <xmp>, to show up any page that treats it as markup.
"""

STORIES = []
PLAYERS = "ceo security research runner freelancer press government"
RUNNERS = "control runner freelancer"


def story(may_give):
    roles = {name: set(who.split()) for who, names in may_give.items() for name in names.split()}
    return lambda play: STORIES.append((play, roles)) or play
