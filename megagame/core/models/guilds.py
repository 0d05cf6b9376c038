"""A game's Discord server, which the API calls a guild. It is neither journalled nor backed up."""

from django.db import models

from megagame.core.models.base import Game, KeepsSql


class Guild(KeepsSql):
    class Aim(models.TextChoices):
        PREVIEW = "preview"
        BUILD = "build"
        TAKE_DOWN = "take down"

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    # Not even `dumpdata` writes it.
    token = models.CharField(max_length=200, serialize=False)
    server = models.BigIntegerField()
    aim = models.CharField(max_length=10, choices=Aim, default=Aim.PREVIEW)
    # Counts Control's commands, and those that a pass has taken in.
    asked = models.PositiveIntegerField(default=1)
    heard = models.PositiveIntegerField(default=0)

    # The bot that made what has been made.
    bot = models.BigIntegerField(null=True)
    # What the last pass found, for Control's page.
    report = models.JSONField(default=dict)
    # The game's entries, and the fingerprint of its plan, as of the last pass.
    entries = models.PositiveIntegerField(default=0)
    plan = models.CharField(max_length=16, blank=True)
    # Real times: of the next pass if nothing changes; and before which there is none, because one
    # is under way or Discord has said to wait.
    due_at = models.BigIntegerField(default=0)
    not_before = models.BigIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)


class Made(KeepsSql):
    """Something that the app has made there. Nothing else is ever changed or taken down."""

    class Kind(models.TextChoices):
        ROLE = "role"
        CHANNEL = "channel"
        MESSAGE = "message"
        # A seat's link, by its pass. Its id is that of whoever it was sent to.
        LINK = "link"

    guild = models.ForeignKey(Guild, models.CASCADE, related_name="made")
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.TextField()
    # None from when it is asked for until Discord answers, which it may never do. If it was made
    # all the same, it has this name and a later id than `after`.
    snowflake = models.BigIntegerField(null=True)
    after = models.BigIntegerField(default=0)
    # Its name, or its text's fingerprint, as last asked for. So a change made by hand stands.
    asked = models.TextField(blank=True)
    # For a channel: the people that the app has let in by name. Any others aren't its business.
    members = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["guild", "kind", "key"], name="made_once")]


class Person(KeepsSql):
    """Whom a roster's `discord` cell names."""

    guild = models.ForeignKey(Guild, models.CASCADE, related_name="people")
    handle = models.CharField(max_length=80)
    # Kept once found, since a username can be given up and taken by a stranger.
    user = models.BigIntegerField(null=True)
    is_member = models.BooleanField(default=False)
    roles = models.JSONField(default=list)
    refuses_messages = models.BooleanField(default=False)
    checked_at = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["guild", "handle"], name="person_once")]
