from typing import Any

from django.core.management import CommandError

from megagame.core.journal.undo.inverse import broken_invariants
from megagame.core.kit import ledger
from megagame.core.kit.scene import Scene
from megagame.core.kit.words import count
from megagame.core.management.base import GameCommand
from megagame.core.models import Game
from megagame.core.transactions import snapshot


class Command(GameCommand):
    help = "Check that every balance equals its ledger, and every card is in exactly one place."

    @snapshot()
    def handle(self, **_: Any) -> None:
        scenes = [Scene(game) for game in Game.objects.all()]
        faults = [
            f"{scene.game.name} ({scene.game.pk}): {fault}"
            for scene in scenes
            for fault in (*ledger.faults(scene), *broken_invariants(scene))
        ]
        if faults:
            raise CommandError("\n".join(["The books don't balance.", *faults]))
        self.stdout.write(f"All in order in {count(len(scenes), 'game')}.")
