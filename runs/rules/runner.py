from dataclasses import dataclass


@dataclass(frozen=True)
class Runner:
    """A runner's numbers at one moment. `id` is their seat's."""

    id: str
    name: str
    wounds: int = 0
    tags: int = 0
    brawn: int = 0
    hack: int = 0
    charisma: int = 0
    body: int = 1
    gang: str | None = None

    @property
    def incapacitated(self) -> bool:
        return self.wounds >= self.body

    def total(self, *stats: str) -> int:
        return sum(getattr(self, stat) for stat in stats)
