from megagame.world.models.cards import Card, Copy
from megagame.world.models.press import Story, Tip
from megagame.world.models.upkeep import Item, Sheet, ToDo

__all__ = ["Card", "Copy", "Item", "Sheet", "Story", "Tip", "ToDo"]
