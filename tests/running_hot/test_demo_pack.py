from collections import Counter

from facilities import protection
from facilities.models import Facility
from megagame.core.packs import games
from megagame.parts.cards.models import Card, Copy
from research.models import Storage
from runs import equipment
from tests.cast import Play


def test_the_demo_is_the_size_of_a_real_game_and_every_page_opens(db, time):
    game = Play(games.create(), time)
    players = [each.seat for each in game.players if not each.seat.is_control]
    assert Counter(seat.role for seat in players) == {
        **{"ceo": 5, "security": 5, "research": 5, "runner": 20},
        **{"freelancer": 3, "press": 2, "government": 1},
    }
    assert all(seat.briefing for seat in players)

    decks = Counter(Card.objects.values_list("kind", flat=True))
    assert decks["protection"] >= 40
    assert decks["equipment"] >= 30
    assert decks["agenda"] >= 21
    assert decks["technology"] >= 60
    research = Counter(Copy.objects.filter(card__kind="research").values_list("holder", flat=True))
    assert sorted(research.values()) == [36] * 5 + [138]
    assert all(each.installations.count() >= 2 for each in Facility.objects.all())
    assert len({each.facility.owner for each in Storage.objects.all()}) == 5

    automatic = [protection.read(card).reads_as for card in Card.objects.filter(kind="protection")]
    automatic += map(equipment.gear, Card.objects.filter(kind="equipment"))
    assert 0.85 < sum(map(bool, automatic)) / len(automatic) < 1

    for player in {each.seat.role: each for each in game.players}.values():
        assert player.browser().get(player.url).status_code == 200
    assert game.faults() == []
