from megagame.core.kit.panel import Look
from megagame.systems.custom.formulas.board import Thing
from megagame.systems.custom.play import boards


def me(look: Look) -> Thing:
    """Unwatched: who a seat is changes only with the seats and teams, which every panel watches."""
    return boards.atlas(look.aside()).things[look.seat.purse_id or ""]
