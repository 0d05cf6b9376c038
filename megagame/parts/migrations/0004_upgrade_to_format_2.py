from typing import Any

from django.db import migrations

from megagame.core.journal.upgrades import upgrade


def upgrade_every_game(apps: Any, editor: Any) -> None:
    for game_id in apps.get_model("core", "Game").objects.values_list("pk", flat=True):
        upgrade(apps, game_id, since=1, to=2)


class Migration(migrations.Migration):
    dependencies = [("world", "0003_piles_offers_and_requests")]

    operations = [migrations.RunPython(upgrade_every_game)]
