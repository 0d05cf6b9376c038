import csv
import io
import os
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from PIL import Image

from megagame.core.journal import backups
from megagame.core.models import Game, Receipt, Upload
from megagame.core.packs import library, sources, uploads
from megagame.core.server import pruning
from megagame.decks import pictures
from megagame.decks.files import Papers
from megagame.decks.models import Picture
from tests.cast import refused


@pytest.fixture
def wait():
    pruner = pruning.Pruner()

    def minutes(count):
        for _ in range(count * 60 // pruning.EVERY_SECONDS):
            pruner.step()

    return minutes


def picture(colour):
    Image.new("RGB", (4, 4), colour).save(file := io.BytesIO(), "PNG")
    return pictures.keep("a.png", file.getvalue())


def illustrate(game, name):
    """Give the Guard this picture."""
    cells = next(row for row in sources.of(game.scene.game)["protection"] if row["name"] == "Guard")
    cells |= {"image": name}
    csv.writer(text := io.StringIO()).writerows([cells.keys(), cells.values()])
    return game.imports(protection=text.getvalue())


def test_a_refusal_holds_for_an_hour_and_an_accepted_tap_for_ever(game, wait):
    def pay(key, amount):
        return game.ada.do("credits.pay", key=key, to=game.ben.purse, amount=amount)

    game.until("setup")
    paid = pay("accepted", 1)
    with refused("Credits"):
        pay("delayed", 9)
    game.adjust(game.ada, "credits", 20)
    wait(60)
    with refused("Credits"):
        pay("delayed", 9)
    wait(1)
    assert not Receipt.objects.filter(entry=None).exists()
    assert (pay("accepted", 1), game.ada["credits"]) == (paid, 24)


def test_a_picture_goes_only_once_nothing_could_show_it(game, wait):
    old, new, waiting, shelved, _, late = map(
        picture, ["red", "blue", "tan", "pink", "teal", "gold"]
    )
    illustrate(game, old)
    change = illustrate(game, new)
    Upload.objects.all().delete()
    uploads.stash("Soon", Papers(enclosed={"a.png": waiting}))
    library.keep("Shelf", {"protection": [{"image": shelved}]})
    wait(59)
    assert Picture.objects.count() == 6
    library.keep("Later", {"protection": [{"image": late}]})
    wait(2)
    assert {each.pk for each in Picture.objects.all()} == {old, new, waiting, shelved, late}

    # A backup holds what an undo would need, so it doesn't depend on what is left here.
    backups.write(file := io.BytesIO(), [game.scene.game])
    Game.objects.all().delete()
    wait(122)
    assert not Picture.objects.filter(pk__in=[old, new]).exists()
    backups.restore(file)
    game.undo(change)
    assert game.card("Guard").facts["image"] == old
    assert game.ada.browser().get(f"/picture/{old}").status_code == 200


def test_what_is_old_goes_a_batch_at_a_time_and_the_rest_stays(game):
    last_month = timezone.now() - timedelta(days=30)
    Session.objects.bulk_create(
        Session(str(number), "", last_month) for number in range(pruning.ROWS_AT_ONCE + 1)
    )
    phone = game.ada.browser()
    old, fresh = (uploads.stash(name, Papers()) for name in ("Old", "Fresh"))
    Upload.objects.filter(pk=old.pk).update(created=last_month)
    kept = backups.keep(game.scene.game)
    for name in ("crashed.part", "being-written.part"):
        kept.with_name(name).touch()
    for path in (kept, kept.with_name("crashed.part")):
        os.utime(path, (last_month.timestamp(),) * 2)

    assert [Session.objects.count() for _ in pruning.Pruner().round()] == [2, 1, 1]
    assert phone.get(game.ada.url).status_code == 200
    assert Upload.objects.get() == fresh
    assert {each.name for each in kept.parent.iterdir()} == {kept.name, "being-written.part"}
