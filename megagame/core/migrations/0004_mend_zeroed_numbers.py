from typing import Any

from django.db import migrations

from megagame.core.journal.upgrades.zeroed_numbers import mend_zeroed_numbers


def mend(apps: Any, editor: Any) -> None:
    for game_id in apps.get_model("core", "Game").objects.values_list("pk", flat=True):
        mend_zeroed_numbers(apps, game_id)


class Migration(migrations.Migration):
    dependencies = [("core", "0003_devices_and_the_hall")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
