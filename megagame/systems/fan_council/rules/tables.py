"""A campaign's figures: the text's, but for those that its pack changes."""

from collections.abc import Mapping
from decimal import Decimal

from megagame.systems.fan_council.rules.charts import CHARTS, UNWRITTEN
from megagame.systems.fan_council.rules.formations import FORMATIONS, Formation, Makeup
from megagame.systems.fan_council.rules.prices import PRICES


class Tables:
    def __init__(
        self,
        prices: Mapping[str, str] | None = None,
        charts: Mapping[str, Mapping[int, str]] | None = None,
        formations: Mapping[str, Formation] | None = None,
    ) -> None:
        self.prices = {name: Decimal(it) for name, it in {**PRICES, **(prices or {})}.items()}
        self.formations = {**FORMATIONS, **(formations or {})}
        self.charts: dict[str, dict[int, str]] = {}
        for name in (*CHARTS, *UNWRITTEN):
            rows = {**CHARTS.get(name, {}), **(charts or {}).get(name, {})}
            self.charts[name] = {roll: str(rows[roll]) for roll in sorted(rows)}

    def __getitem__(self, price: str) -> Decimal:
        return self.prices[price]

    def whole(self, price: str) -> int:
        return int(self.prices[price])

    def result(self, chart: str, roll: int) -> str:
        """Blank for a chart that nobody has written."""
        rows = self.charts[chart]
        reached = [result for least, result in rows.items() if least <= roll]
        return reached[-1] if reached else next(iter(rows.values()), "")

    def number(self, chart: str, roll: int) -> Decimal:
        return Decimal(self.result(chart, roll))

    def makeup(self, parts: Mapping[str, int]) -> Makeup:
        return Makeup(tuple((self.formations[code], n) for code, n in sorted(parts.items())))


TEXT = Tables()
