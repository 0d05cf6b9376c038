"""The whole game but for whose turn it is, with no database."""

from megagame.systems.metrorunner.rules.grid import linked
from megagame.systems.metrorunner.rules.loop import move_cost
from megagame.systems.metrorunner.rules.scoring import contract_points, majority_points
from megagame.systems.metrorunner.rules.solver import fewest_moves

__all__ = ["contract_points", "fewest_moves", "linked", "majority_points", "move_cost"]
