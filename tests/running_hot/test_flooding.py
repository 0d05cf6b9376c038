"""One seat makes all it can of something, at full length. Nobody's page may swell."""

import json
from collections import Counter

import pytest

from megagame.core.kit.audiences import Viewer
from megagame.core.models import Team
from megagame.parts.desk.models import Request
from megagame.parts.press.models import Story
from megagame.parts.trades.models import Offer
from runs.models import Contract, Intel
from tests.cast import refused
from tests.screens import projected

# What one seat's flood may add to anyone's page, to its JSON or to its list of commands.
MOST_BYTES = 60_000


# Every game here starts alike, so it is measured once.
AT_THE_START = {}


def sizes(game):
    found = {"projector": len(projected(game))}
    # A seat of each role, chosen to be on the receiving end.
    for name in ("control", "ceo", "security", "rival_research", "ada", "ben", "press", "minister"):
        player = getattr(game, name)
        browser = player.browser()
        for path in ("page", "/api/v1/state/", "/api/v1/commands/"):
            found[name, path] = len(browser.get(player.url if path == "page" else path).content)
    return found


@pytest.fixture
def hall(game):
    """A game in Setup, none of whose pages may grow by much."""
    game.until("setup")
    AT_THE_START.update({} if AT_THE_START else sizes(game))
    yield game
    grown = {page: size - AT_THE_START[page] for page, size in sizes(game).items()}
    assert {page: size for page, size in grown.items() if size > MOST_BYTES} == {}


def flood(make, cap, saying):
    for number in range(cap):
        make(number)
    with refused(saying):
        make(cap)


def words(number, length):
    return f"{number} ".ljust(length, "x")


def every_page(player, lookup, key, **query):
    """All that a paged lookup holds, by following it from its first page."""
    page, viewer = player.play.system.page_for(player.seat.role), Viewer.at(player.seat)
    rows, number = [], 1
    while number:
        data = player.panel(lookup, page=str(number), **query)
        assert len(page.lookup(viewer, lookup).draw(data)) < MOST_BYTES
        rows, number = rows + data[key], data["pages"]["older"]
    return rows


def test_contracts_and_jobs(hall):
    def contract(number):
        terms = {"skill": "hack", "successes": 1, "fee": 0, "description": words(number, 200)}
        hall.ceo.do("work.offer_contract", runner=hall.ada, **terms)

    flood(contract, 20, "20 contracts out. Cancel one first")
    hall.security.do("work.cancel_contract", contract=Contract.objects.first())
    contract(20)
    flood(lambda n: hall.ceo.do("job.post", fee=0, description=words(n, 300)), 10, "Withdraw one")


def test_drafts(hall):
    def draft(number, **story):
        hall.press.do("press.draft", headline=words(number, 100), body=words(number, 2000), **story)

    flood(draft, 10, "10 drafts. Publish one or throw one away")
    draft(0, story=Story.objects.first())
    hall.press.do("press.publish", headline="Straight out")


def test_stories_turn_after_turn(hall):
    tags = list(Team.objects.values_list("pk", flat=True))

    def publish(number):
        copy = {"headline": words(number, 100), "body": words(number, 2000), "tags": tags}
        hall.press.do("press.publish", **copy)

    flood(publish, 30, "30 stories this turn. Add to one with a correction, or save")
    hall.next_turn()
    flood(publish, 30, "30 stories this turn")
    assert len(every_page(hall.ada, "old_news", "stories")) == 60
    assert len(every_page(hall.press, "own_stories", "stories")) == 60
    assert hall.control.panel("old_news", page="6")["may_pull"]


def test_tips_turn_after_turn(hall):
    def tip(number):
        hall.ada.do("press.tip", outlet=hall.press.seat.team, text=words(number, 500))

    for _ in range(3):
        flood(tip, 10, "10 tips a turn")
        hall.next_turn()
    assert len(hall.press.panel("newsroom")["tips"]) == 20
    assert len(every_page(hall.press, "old_tips", "tips")) == 30
    assert hall.minister.panel("old_tips")["tips"] == []


def test_offers_made_and_withdrawn(hall):
    def offer(number):
        hall.ada.do("trade.offer", to=hall.ben, want_credits=1, note=words(number, 200))
        return Offer.objects.first()

    first = offer(0)
    for number in range(120):
        hall.ada.do("trade.cancel", offer=offer(number))
    hall.ben.do("trade.accept", offer=first)
    flood(offer, 10, "10 offers out. Withdraw one")

    states = [each["state"] for each in hall.ben.panel("offers")["offers"]]
    assert states == [*["open"] * 10, "accepted", *["withdrawn"] * 4]
    assert len(every_page(hall.ben, "old_offers", "offers")) == 121
    assert hall.cy.panel("old_offers")["offers"] == []
    commands = {each["name"]: each for each in hall.ben.api().get("/api/v1/commands/").json()}
    assert len(commands["trade.accept"]["fields"][0]["choices"]) == 10


def test_requests_and_their_replies(hall):
    def ask(number, **request):
        hall.ada.do("desk.ask", text=words(number, 500), **request)

    ask(0)
    first = Request.objects.get()
    flood(lambda number: ask(number, request=first), 29, "30 messages. Start a new request")
    for number in range(12):
        ask(number)
        hall.control.do("desk.reply", request=Request.objects.last(), text=words(number, 500))
    hall.control.do("desk.reply", request=first, text="At last")
    flood(ask, 3, "3 requests waiting. Add to one")

    shown = hall.ada.panel("requests")["requests"]
    assert [each["open"] for each in shown] == [True] * 3 + [False] * 3
    assert shown[3]["messages"][-1]["text"] == "At last"
    assert len(every_page(hall.ada, "old_requests", "requests")) == 13
    assert hall.ben.panel("old_requests")["requests"] == []


def draft_agenda(game, number):
    agenda = {"text": words(number, 500), "resolutions": [words(n, 200) for n in range(2)]}
    game.ceo.do("council.draft", title=f"Plan {number}", **agenda)
    return game.agenda(f"Plan {number}")


def hand_in(game, number, ruling):
    item = draft_agenda(game, number)
    game.control.do("council.review", item=item)
    game.ceo.do("council.submit", item=item)
    game.control.do("council.rule", item=item, ruling=ruling)
    return item


def test_agendas_drafted_and_withdrawn(hall):
    for number in range(20):
        hall.ceo.do("council.withdraw", item=draft_agenda(hall, f"{number} withdrawn"))
    flood(lambda number: draft_agenda(hall, number), 3, "3 agendas on the go. Withdraw one")
    assert "withdrawn" not in hall.ceo.api().get("/api/v1/commands/").text


def test_agendas_held_over(hall):
    flood(lambda n: hand_in(hall, n, "important"), 15, "15 items are held over. Promote one")


def test_amendments(hall):
    tax = hall.table("Tax")

    def amend(number):
        hall.ceo.do("council.amend", item=tax, text=words(number, 200))
        hall.control.do("council.sign_off", amendment=tax.amendments.last(), allow=False)

    flood(amend, 20, "20 amendments")


def test_laws_turn_after_turn(hall):
    for turn in range(4):
        for number in range(3):
            hand_in(hall, f"{turn}.{number}", "urgent")
        hall.until("team_time")
        for item in hall.control.panel("council_desk")["items"]:
            hall.control.do("council.announce", item=item["id"], resolution=1)
        hall.advance()
    assert len(hall.ada.panel("laws")["laws"]) == 10
    assert len(every_page(hall.ada, "old_laws", "laws")) >= 18


def test_proposals(hall):
    def propose(number):
        hall.research.do("research.propose", name=f"Idea {number}", description=words(number, 500))

    flood(propose, 3, "already with Control. Wait for an answer")


def test_shared_copies_turn_after_turn(hall):
    share = {"technology": hall.card("Laser"), "to": hall.rival_ceo.purse}
    for _ in range(3):
        flood(lambda number: hall.research.do("research.share", **share), 1, "this turn")
        hall.next_turn()
    assert [each["count"] for each in hall.rival_research.panel("vault")["loose"]] == [3]


def test_cards_bought_with_points(hall):
    hall.grant(cog=900, brain=900, leaf=900)
    (card,) = hall.research.panel("deck")["for_sale"]
    flood(lambda n: hall.research.do("research.buy_card", card=card["id"]), 100, "Upgrade those")

    menagerie = {"technology": hall.card("Menagerie")}
    hall.research.do("research.research", facility=hall.facility("HQ"), **menagerie)
    flood(lambda n: hall.research.do("research.again", **menagerie), 19, "20 spare copies of Crow")


def test_equations_left_unscored(hall):
    for _ in range(3):
        hall.sit_down()
        hall.rival_research.do("research.leave")
        while hall.research.panel("research_table").get("my_go"):
            hall.research.equate()
        hall.next_turn()
    waiting = hall.research.panel("scoring")
    assert (len(waiting["equations"]), waiting["more"] > 0) == (10, True)


def test_facilities(hall):
    hall.adjust("Acme", "credits", 500)
    kind = hall.facility("Lab").type

    def build(number):
        hall.ceo.do("facility.build", type=kind, name=words(number, 60))

    flood(build, 27, "30 facilities. Ask Control")


def test_notes_passed_back_and_forth(hall):
    hall.ada.gets(*["Gossip"] * 4)
    aim = {"corporation": hall.ceo.purse, "technology": hall.card("Kite")}
    for card in hall.ada.purse.copies.all():
        for technology in ("Kite", "Teapot", "Prophecy"):
            hall.ada.do("recon.scout", card=card, **aim | {"technology": hall.card(technology)})
    for giver, taker in [(hall.ada, hall.ben), (hall.ben, hall.ada)] * 3:
        notes = list(Intel.objects.filter(seat=giver.seat).values_list("pk", flat=True))
        giver.do("trade.offer", to=taker, give=notes[:20])
        taker.do("trade.accept", offer=Offer.objects.first())

    assert len(hall.ada.panel("notebook")["intel"]) == 10
    titles = Counter(each["title"] for each in every_page(hall.ada, "old_notes", "intel"))
    assert (titles.total(), titles["Acme doesn’t have Kite (from Ben)"]) == (15, 1)


def test_payments(hall):
    hall.adjust(hall.ada, "credits", 100)
    for number in range(100):
        hall.ada.do("credits.pay", to=hall.ceo.purse, amount=1, note=words(number, 80))
    assert len(hall.ceo.panel("statement")["lines"]) == 40


def test_invitations_made_and_withdrawn(hall):
    for _ in range(10):
        run = hall.group(hall.ada, at=None)
        hall.ada.do("run.invite", run=run, runner=hall.ben)
        with refused("asked already"):
            hall.ada.do("run.invite", run=run, runner=hall.ben)
        hall.ada.do("run.withdraw", run=run)
    assert hall.ben.panel("my_run")["invitations"] == []


def test_a_manual_permanent_used_over_and_over(hall):
    hall.ada.gets("Ferret", equip=True)
    hall.defend("Guard", directed=True)
    hall.raid(hall.ada, hall.ben)
    hall.security.move("activate")
    ferret = hall.ada.copy("Ferret")

    def play(number, **effect):
        hall.ada.move("play", card=ferret, note=words(number, 200), **effect)

    flood(lambda number: play(number, dice=1), 60, "60 effects")
    hall.win()
    with refused("400 lines. Leave at the Breather"):
        for number in range(400):
            play(number)
    with refused("400 lines"):
        hall.ada.move("press_on")
    hall.ada.move("leave", everyone=True)

    for reader in (hall.ada, hall.security, hall.control):
        story = every_page(reader, "run_story", "story", of=hall.run)
        assert [each["text"] for each in story] == hall.story
    for outsider in (hall.cy, hall.rival_security):
        assert outsider.panel("run_story", of=hall.run) == outsider.panel("run_story", of="none")


@pytest.mark.parametrize("page", ["", "0", "-1", "x", "²", "9" * 700])
def test_any_page_number_gets_a_page(game, page):
    game.press.do("press.publish", headline="Only story")
    assert "Only story" in json.dumps(game.ada.panel("old_news", page=page))
