from megagame.parts.cards.models import Card, Copy, Placed
from megagame.parts.desk.models import Request
from megagame.parts.messages.models import Post, Recipient, Thread
from megagame.parts.press.models import Story, Tip
from megagame.parts.trades.models import Offer
from megagame.parts.turn_order.models import Rota
from megagame.parts.upkeep.models import Item, ToDo, TurnSheet

__all__ = [
    "Card",
    "Copy",
    "Item",
    "Offer",
    "Placed",
    "Post",
    "Recipient",
    "Request",
    "Rota",
    "Story",
    "Thread",
    "Tip",
    "ToDo",
    "TurnSheet",
]
