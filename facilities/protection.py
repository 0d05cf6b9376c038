"""What a protection card says, and how much of it the app understood."""

from dataclasses import dataclass

from megagame.core.kit.panel import Data
from megagame.parts.cards.models import Card
from megagame.running_hot_base.wording import read_challenge, read_consequence
from megagame.running_hot_base.wording.effects import Challenge, Effect, sentences

PROTECTION = "protection"
KINDS = ("physical", "cyber")
COUNTS_ALERTS_TWICE = (
    "Alerts count twice: in this strength, and in the bonus that they give every card."
)


@dataclass(frozen=True)
class Protection:
    """Each reading is None where the text is manual."""

    challenge: Challenge | None
    consequence: tuple[Effect, ...] | None
    charge_cost: int | None
    charge: tuple[Effect, ...] | None

    @classmethod
    def of(cls, card: Card) -> "Protection":
        only_a_picture = not (card.facts["challenge"] or card.facts["consequence"])
        return cls(
            read_challenge(card.facts["challenge"]),
            None if only_a_picture else read_consequence(card.facts["consequence"]),
            card.facts["charge_cost"],
            read_consequence(card.facts["charge_consequence"]),
        )

    @property
    def counts_alerts(self) -> bool:
        tests = self.challenge.tests if self.challenge else ()
        return any("alerts" in strength.reads for _, strength in tests)

    @property
    def reads_as(self) -> str | None:
        """Equal for two cards when they play the same; None unless the card is automatic."""
        if self.challenge is None or self.consequence is None or self.charge is None:
            return None
        charge = f" Charge {self.charge_cost}: {sentences(self.charge)}" if self.charge else ""
        return f"{self.challenge}. {sentences(self.consequence)}{charge}"


def face(card: Card) -> Data:
    printed = ("kind", "challenge", "consequence", "charge_cost", "charge_consequence", "image")
    return {
        "id": card.pk,
        "name": card.name,
        **{name: card.facts[name] for name in printed},
        "automatic": Protection.of(card).reads_as is not None,
    }


def proof(card: Card) -> Data:
    """For its organiser: with how it was read, or which parts weren't."""
    read = Protection.of(card)
    parts = {"challenge": read.challenge, "consequence": read.consequence, "Charge": read.charge}
    return face(card) | {
        "reads_as": read.reads_as,
        "unread": [name for name, part in parts.items() if part is None],
        "note": COUNTS_ALERTS_TWICE if read.counts_alerts else "",
    }
