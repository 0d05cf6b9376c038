"""Control e-mails each player their own link and briefing."""

import io

import pytest
from openpyxl import load_workbook

from megagame.core.journal import backups
from megagame.core.journal.backups import deleting
from megagame.core.models import Letter
from megagame.core.server import mail
from tests.cast import refused
from tests.decks.reading import a_pdf, zipped
from tests.mailing import mail_server
from tests.organiser import confirm, signed_in, upload
from tests.servers import free_port

ADA, BEN = "ada@example.org", "ben@example.org"


@pytest.fixture
def mailbox(settings):
    with mail_server() as running:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", running.port
        settings.EMAIL_USE_TLS = False
        yield running


def cast(game, ada=ADA, ben=BEN):
    game.imports(
        roster=f"name,role,email\nAda,runner,{ada}\nBen,runner,{ben}\nControl,control,c@example.org"
    )


def send(game, **fields):
    game.control.do("seat.mail", **fields)
    mail.deliver()


def row(game, name):
    return next(each for each in game.control.panel("letters")["seats"] if each["name"] == name)


def test_each_player_gets_their_own_link_and_briefing_once(game, mailbox):
    cast(game)
    send(game)
    assert mailbox.addresses == [ADA, BEN]
    for kind in ("plain", "html"):
        hers, his = (mailbox.words_to(each, kind) for each in (ADA, BEN))
        assert (game.ada.pass_.path in hers, "secret aim" in hers) == (True, True)
        assert (game.ada.pass_.path in his, "secret aim" in his) == (False, False)

    with refused("Everyone who has an e-mail address has been sent"):
        game.deputy.do("seat.mail")
    with refused("has been sent this link already"):
        send(game, seat=game.ada)
    send(game, seat=game.ada, again=True)
    assert mailbox.addresses == [ADA, BEN, ADA]


def test_a_second_tap_while_it_is_queued_sends_nothing_more(game, mailbox):
    cast(game)
    game.control.do("seat.mail", seat=game.ada)
    with refused("on its way"):
        game.deputy.do("seat.mail", seat=game.ada, again=True)
    send(game)
    assert mailbox.addresses == [ADA, BEN]


def test_it_cannot_be_undone_and_the_log_has_no_address(game, mailbox):
    cast(game)
    with refused("can't be called back"):
        game.undo(game.control.do("seat.mail"))
    assert "example.org" not in " ".join(each.summary for each in game.log)


def test_a_failure_is_recorded_and_only_that_is_sent_after_mending(game, mailbox):
    cast(game, ada="nobody@example.org")
    send(game)
    assert (row(game, "Ada")["trouble"], row(game, "Ben")["state"]) == (
        "It was refused: 550 No such user",
        "sent",
    )
    cast(game)
    send(game)
    assert mailbox.addresses == [BEN, ADA]


def test_a_mail_server_that_is_down_fails_them_all(game, mailbox, settings):
    cast(game)
    settings.EMAIL_PORT = free_port()
    send(game)
    assert game.control.panel("seats")["letters"]["failed"] == 2
    assert "couldn't be used" in row(game, "Ben")["trouble"]


def test_one_that_may_have_gone_is_not_sent_again_unasked(game, mailbox):
    cast(game, ada="flaky@example.org")
    game.control.do("seat.mail")
    # As a server that was killed leaves it.
    Letter.objects.filter(to=BEN).update(state="sending")
    mail.deliver()
    assert [row(game, name)["state"] for name in ("Ada", "Ben")] == ["unsure", "unsure"]
    with refused("Everyone"):
        send(game)
    assert mailbox.addresses == []


def test_a_recast_seats_link_never_goes_to_its_old_player(game, mailbox):
    cast(game)
    game.control.do("seat.mail")
    game.control.do("seat.recast", seat=game.ada)
    game.control.do("seat.recast", seat=game.ben, email="new@example.org")
    send(game)
    assert mailbox.addresses == ["new@example.org"]


def test_a_link_that_was_sent_to_one_address_ends_when_the_seat_gets_another(game, mailbox):
    cast(game, ada="ava@example.org")
    send(game)
    ava, bens = game.ada.browser(), game.ben.pass_
    cast(game)
    corrected = game.log[0]
    assert "Ada gets a new link" in corrected.summary
    assert (ava.get(game.ada.url).status_code, game.ben.pass_) == (403, bens)
    send(game)
    assert game.ada.pass_.path in mailbox.words_to(ADA)

    game.undo(corrected)
    assert (row(game, "Ada")["went_to"], row(game, "Ada")["due"]) == (ADA, False)
    with refused("Reissue it first"):
        send(game, seat=game.ada, again=True)


def test_a_restored_game_knows_who_has_been_sent_theirs(game, mailbox):
    cast(game)
    send(game, seat=game.ada)
    with deleting.delete(game.scene.game).open("rb") as backup:
        backups.restore(backup)
    send(game)
    assert mailbox.addresses == [ADA, BEN]


def test_pdfs_are_attached_and_typed_text_stays_text(game, mailbox):
    roster = (
        f"name,role,email,player,attachments,briefing\nAda,runner,{ADA},<i>A,Map.pdf,<b>x **y**"
    )
    files = zipped({"roster.csv": roster, "Map.pdf": (pdf := a_pdf())})
    confirm(host := signed_in(), upload(host, "cast.zip", files, game))
    game.control.do("game.rename", name="Ours\r\nBcc: spy@example.org")
    send(game)
    ((_, message),) = mailbox.received
    assert [(it.get_filename(), it.get_content()) for it in message.iter_attachments()] == [
        ("Map.pdf", pdf)
    ]
    assert (message["Bcc"], message["Subject"]) == (None, "Ours Bcc: spy@example.org: you are Ada")
    html = mailbox.words_to(ADA, "html")
    assert ("&lt;b&gt;x <strong>y</strong>" in html, "&lt;i&gt;A" in html) == (True, True)


def test_the_preview_is_the_letter_without_its_link(game):
    cast(game)
    path = f"lookup/letter/?seat={game.ada.pk}"
    shown = game.control.browser().get(game.control.url + path).text
    assert ("secret aim" in shown, game.ada.pass_.token in shown) == (True, False)
    assert game.ben.browser().get(game.ben.url + path).status_code == 404


def test_with_no_mail_server_there_is_a_sheet_to_merge(game):
    long = "=" + "word " * 9000 + "end"
    game.imports(roster=f"name,role,email,briefing\nAda,runner,{ADA},{long}")
    with refused("no mail server"):
        send(game)
    data = game.control.browser().get(f"{game.control.url}mail-merge/").content
    top, *rows = load_workbook(io.BytesIO(data), data_only=True)["players"].values
    seats = {row[top.index("name")]: dict(zip(top, row, strict=True)) for row in rows}
    hers = seats["Ada"]
    assert (hers["email"], hers["link"].endswith(game.ada.pass_.path)) == (ADA, True)
    assert hers["briefing"] + hers["briefing_2"] + hers["briefing_3"] == long
    assert "Control" not in seats
    assert game.ada.browser().get(f"{game.ada.url}mail-merge/").status_code == 403
