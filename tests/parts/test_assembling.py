"""A game made of the parts and little else, with none of Running Hot's words or needs."""

import pytest
from django import forms
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse

from council.part import Council
from megagame.core.kit import ledger
from megagame.core.kit.audiences import CONTROL, Secrecy
from megagame.core.kit.panel import Page, Tab
from megagame.core.kit.part import assemble
from megagame.core.kit.sheets import Code, Number, Sheet, Words
from megagame.core.kit.system import Phase, Setting, Tracker
from megagame.core.packs import correcting, games, sources
from megagame.decks.pack import Choices
from megagame.parts.cards.models import Card
from megagame.parts.cards.part import Cards
from megagame.parts.cards.piles import Pile
from megagame.parts.control import Control
from megagame.parts.desk.models import Request
from megagame.parts.desk.part import Desk
from megagame.parts.inbox.part import Inbox
from megagame.parts.roster.part import Roster
from megagame.parts.roster.terms import Purse
from megagame.parts.settings import Settings
from megagame.parts.trades.models import Offer
from megagame.parts.trades.part import Trades
from megagame.parts.turns import Turns
from megagame.parts.upkeep.part import Upkeep
from megagame.parts.upkeep.terms import Regular
from tests.cast import Play, refused

PENCE, CHEER = Tracker("pence", "Pence", currency=True), Tracker("cheer", "Cheer", Secrecy.PUBLIC)
MORNING, NOON, DUSK = (
    Phase(name, name.title(), Setting(name, name, 5, 1, 9)) for name in ("morning", "noon", "dusk")
)


class RelicRow(forms.Form):
    code, name, count = Code(), Words(), Number()


PARTS = [
    *(Turns(), Control(), Inbox()),
    Roster(role="trader", purses={"trader": Purse("trader", [PENCE])}, currency=PENCE),
    Settings(world="The town", numbers={CHEER: 3}),
    Council(
        agenda=MORNING,
        voting=NOON,
        results=DUSK,
        members="trader",
        weight=PENCE,
        groups=["trader"],
        example="Cheer +1",
    ),
    Cards(decks={Sheet("relics", RelicRow): "relic"}),
    *(Desk(currency=PENCE), Trades(currency=PENCE, lapses=DUSK)),
    Upkeep(phase=DUSK, last=[Regular("wages", "trader", PENCE, 2, "Wages")]),
]
PLAYER = [Inbox.voice, Council.floor, Desk.requests, Trades.offers, Upkeep.team_statement]
DESKS = [Roster.board, Council.control_desk, Desk.queue, Upkeep.sheet]
PAGES = {
    "trader": Page(
        "core/pages/player.html", [Roster.my_numbers], [Tab("now", "Now", "zap", PLAYER)]
    ),
    CONTROL: Page("core/pages/control.html", [], [Tab("now", "Now", "zap", DESKS)]),
}


def fair_of(parts):
    return assemble(
        parts,
        label="Fair",
        credit="",
        roles={CONTROL: "Control", "trader": "Trader"},
        trackers=[PENCE, CHEER],
        holder_kinds={"trader": "Traders"},
        phases=[MORNING, NOON, DUSK],
        page_for=PAGES.__getitem__,
        projector=Page("core/pages/projector.html", [Turns.clock]),
    )


FAIR = fair_of(PARTS)
PACK = {
    "roster": [{"name": "Ann", "pence": 5}, {"name": "Bob", "pence": 3}],
    "relics": [{"name": "Key", "count": 2}, {"name": "Cup"}],
    "agendas": [
        {"name": "Rents", "resolution_1": "Up", "effects_1": "Cheer -1", "resolution_2": "Down"},
        {"name": "Tolls", "resolution_1": "Up", "resolution_2": "Down"},
    ],
}


@pytest.fixture
def fair(db, time, settings):
    reverse("home")  # So that the API, which is built once, is built without this game.
    settings.RULE_SYSTEMS = settings.RULE_SYSTEMS | {"fair": f"{__name__}.FAIR"}
    pack = games.read("fair", sources.as_papers("Fair", PACK))
    play = Play(games.create("fair", pack=pack, seed=1), time)
    yield play
    assert play.faults() == []


def test_a_turn_with_a_trade_a_request_a_law_and_wages(fair):
    fair.until("noon")
    fair.ann.do("trade.offer", to=fair.bob, give_pence=2, want_pence=1)
    fair.bob.do("trade.accept", offer=Offer.objects.get())
    fair.bob.do("desk.ask", text="A loan?")
    with refused("no rolls"):
        fair.control.do("desk.reply", request=Request.objects.get(), roll_dice=2)
    fair.control.do("desk.reply", request=Request.objects.get(), pence=10)
    fair.control.do("council.open", item=fair.agenda("Rents"))
    fair.ann.do("council.vote", item=fair.agenda("Rents"), resolution=1)
    fair.until("dusk")
    fair.advance()
    assert (fair.ann["pence"], fair.bob["pence"], fair.number("The town", "cheer")) == (6, 16, 2)
    assert [each["heading"] for each in fair.control.panel("board")["tables"]] == [
        "Traders",
        "The town",
    ]


def test_its_pages_have_the_parts_buttons_and_nothing_that_it_has_no_use_for(fair):
    fair.bob.do("desk.ask", text="A loan?")
    page = fair.ann.browser().get(fair.ann.url).text
    assert ["Ask Control" in page, "Propose a law" in page, "Tip off" in page] == [
        True,
        True,
        False,
    ]
    assert "/help/" not in page
    asked = f"{fair.control.url}lookup/request/?request={Request.objects.get().pk}"
    form = fair.control.browser().get(asked).text
    assert ["Pence to them" in form, "Give a card" in form, "Call for" in form] == [
        True,
        False,
        False,
    ]


def test_a_deck_is_stacked_corrected_and_removed_from(fair):
    def correct(rows, **choices):
        papers = sources.as_papers("More", rows)
        pack = sources.for_game(fair.scene.game, papers, Choices(**choices))
        correcting.correct(fair.scene.game, papers, pack)
        return [str(each) for each in Pile(ledger.bank(fair.scene), "relic").cards()]

    assert correct({"relics": [{"name": "Cup", "count": 2}]}) == ["Key", "Key", "Cup", "Cup"]
    assert correct({"relics": [{"name": "Key", "count": 1}]}) == ["Key", "Cup", "Cup"]
    assert correct({}, remove={"relics": ["CUP"], "agendas": ["RENTS"]}) == ["Key"]
    assert [each.name for each in Card.objects.all()] == ["Key", "Tolls"]


def test_a_missing_or_misplaced_part_is_named():
    with pytest.raises(ImproperlyConfigured, match="Council needs the Upkeep part"):
        fair_of(PARTS[:-1])
    with pytest.raises(ImproperlyConfigured, match="List Council before Upkeep"):
        fair_of([PARTS[-1], *PARTS[:-1]])
