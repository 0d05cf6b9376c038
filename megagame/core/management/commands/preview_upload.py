import gc
import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from megagame.core.packs import large_previews


class Command(BaseCommand):
    help = "Work out a large upload's preview. The server runs this itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("upload_id")

    def handle(self, upload_id: str, **_: Any) -> None:
        if sys.platform != "win32":
            os.nice(10)
        gc.freeze()
        gc.set_threshold(20_000)
        large_previews.work_out(upload_id)
