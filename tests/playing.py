"""Plays a game of any rule system through the command path."""

import uuid
from unittest.mock import patch

from django.apps import apps
from django.test import Client

from megagame.core.journal import engine
from megagame.core.journal.undo.inverse import broken_invariants
from megagame.core.kit import ledger
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.registry import system_for
from megagame.core.kit.scene import Scene
from megagame.core.models import Entry, Game, GameRow, Holder, Pass, Seat
from megagame.core.packs import uploads
from megagame.decks.files import Papers
from megagame.decks.formats.text import from_csv
from megagame.decks.pack import Choices


def meanwhile(do):
    """Inside, the next command finds that this has been done just before it gets the lock."""

    def do_first(game_id, real=engine.locked):
        with patch.object(engine, "locked", real):
            do()
        return real(game_id)

    return patch.object(engine, "locked", do_first)


class AnyPlayer:
    def __init__(self, play, seat):
        self.play, self.seat, self.pk, self.name = play, seat, seat.pk, seat.name
        self.purse = seat.purse

    def do(self, command, /, key=None, **fields):
        data = {name: getattr(value, "pk", value) for name, value in fields.items()}
        return self.play.give(self.seat, command, data, key or uuid.uuid4().hex)

    def __getitem__(self, tracker):
        return self.play.number(self.purse, tracker)

    def panel(self, name, /, **query):
        scene, viewer = self.play.scene, Viewer.at(self.seat)
        page = scene.system.page_for(self.seat.role)
        found = page.lookup(viewer, name) or next(p for p in page.panels(viewer) if p.name == name)
        return found.data(scene, viewer, {k: getattr(v, "pk", v) for k, v in query.items()})

    @property
    def told(self):
        """This seat's inbox, the latest first."""
        return [each["text"] for each in self.panel("notices")["notices"]]

    @property
    def waits(self):
        return [each["text"] for each in self.panel("waiting")["waits"]]

    @property
    def pass_(self):
        return Pass.objects.get(seat=self.seat)

    def api(self):
        return Client(headers={"Authorization": f"Bearer {self.pass_.token}"})

    def browser(self, **options):
        client = Client(**options)
        client.get(self.pass_.path)
        return client

    @property
    def url(self):
        return f"/seat/{self.pk}/"


class AnyPlay:
    player = AnyPlayer

    def __init__(self, game, time):
        self.id, self.time = game.pk, time
        self.system = system_for(game)
        # A test that watches every command puts itself here.
        self.give = engine.give
        self.players = [self.player(self, seat) for seat in Seat.objects.filter(game=game)]
        for player in self.players:
            setattr(self, player.name.lower().replace(" ", "_"), player)

    @property
    def scene(self):
        return Scene(Game.objects.get(pk=self.id))

    @property
    def clock(self):
        return self.scene.clock

    @property
    def log(self):
        return Entry.objects.filter(game=self.id)

    def holder(self, name):
        return Holder.objects.get(game=self.id, name=name)

    def number(self, holder, tracker):
        holder = self.holder(holder) if isinstance(holder, str) else holder
        return ledger.value(holder, self.system.tracker(tracker))

    def adjust(self, holder, tracker, delta):
        holder = self.holder(holder) if isinstance(holder, str) else holder.purse
        return self.control.do(
            "tracker.adjust", holder=holder, tracker=tracker, delta=delta, reason="Test"
        )

    def set(self, setting, value):
        return self.control.do("setting.change", setting=setting, value=value)

    def undo(self, entry, **options):
        return self.control.do("journal.undo", entry=entry, **options)

    def wait(self, seconds):
        """Let real time pass, with the ticker doing its job."""
        for _ in range(int(seconds)):
            self.time.now += 1000
            if (Game.objects.get(pk=self.id).wake_at or float("inf")) <= self.time.now:
                engine.catch_up(self.id)

    def imports(self, replace=False, **sheets):
        papers = Papers(
            [from_csv(f"{name}.csv", text.encode(), ()) for name, text in sheets.items()]
        )
        upload = uploads.stash(
            "Test", papers, choices=Choices(replace=replace), game=self.scene.game
        )
        return self.control.do("pack.import", upload=upload)

    def faults(self):
        return [*ledger.faults(self.scene), *broken_invariants(self.scene)]

    def snapshot(self):
        """All game state, but for the deadlines that an undo is allowed to push back."""

        def rows(model):
            # The manager keeps the SQL of `values_list`, but not of `values`.
            names = [each.attname for each in model._meta.concrete_fields]
            found = model.objects.filter(game=self.id).order_by().values_list(*names)
            return (dict(zip(names, row, strict=True)) for row in found)

        return {
            (model._meta.label, row["id"]): {k: v for k, v in row.items() if k not in model.rearmed}
            for model in apps.get_models()
            if issubclass(model, GameRow)
            for row in rows(model)
            if not row.get("for_good")
        }

    @property
    def prying(self):
        """A query for every lookup, naming things that most seats have no business with."""
        return {}
