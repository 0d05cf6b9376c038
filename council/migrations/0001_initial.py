import django.db.models.deletion
from django.db import migrations, models

import megagame.core.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("core", "0001_initial"),
        ("world", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Absence",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=megagame.core.ids.new_id,
                        editable=False,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("turn", models.PositiveIntegerField()),
                ("phase", models.CharField(max_length=20)),
                ("cost", models.PositiveIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="core.game",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.seat",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Agenda",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=megagame.core.ids.new_id,
                        editable=False,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("title", models.TextField()),
                ("text", models.TextField(blank=True)),
                ("remarks", models.TextField(blank=True)),
                ("resolutions", models.JSONField()),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("dealt", "Dealt"),
                            ("discarded", "Discarded"),
                            ("with_control", "With Control"),
                            ("returned", "Sent back by Control"),
                            ("agreed", "Control agrees"),
                            ("with_chair", "With the Chair"),
                            ("rejected", "Rejected by the Chair"),
                            ("held", "Held over"),
                            ("tabled", "To be voted on"),
                            ("voting", "Voting"),
                            ("counted", "With the Chair"),
                            ("passed", "Decided"),
                            ("repealed", "Repealed"),
                        ],
                        max_length=12,
                    ),
                ),
                ("turn", models.PositiveIntegerField()),
                ("order", models.PositiveIntegerField()),
                ("secret", models.BooleanField(default=False)),
                ("weights", models.JSONField(default=dict)),
                ("closable_at", models.BigIntegerField(null=True)),
                ("totals", models.JSONField(null=True)),
                ("winner", models.PositiveIntegerField(null=True)),
                ("decided", models.PositiveIntegerField(default=0)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.seat",
                    ),
                ),
                (
                    "card",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="world.card",
                    ),
                ),
                (
                    "chair",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.seat",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="core.game",
                    ),
                ),
            ],
            options={
                "ordering": ["order", "title"],
            },
        ),
        migrations.CreateModel(
            name="Amendment",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=megagame.core.ids.new_id,
                        editable=False,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("text", models.TextField(blank=True)),
                ("new", models.BooleanField()),
                ("signed", models.BooleanField(null=True)),
                ("order", models.PositiveIntegerField()),
                (
                    "agenda",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="amendments",
                        to="council.agenda",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="core.game",
                    ),
                ),
            ],
            options={
                "ordering": ["order"],
            },
        ),
        migrations.CreateModel(
            name="Councillor",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=megagame.core.ids.new_id,
                        editable=False,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("weight", models.IntegerField(null=True)),
                ("rota", models.PositiveIntegerField(null=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="core.game",
                    ),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["seat__order"],
            },
        ),
        migrations.CreateModel(
            name="Ballot",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=megagame.core.ids.new_id,
                        editable=False,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("shares", models.JSONField()),
                ("secret", models.BooleanField()),
                (
                    "agenda",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="ballots",
                        to="council.agenda",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="core.game",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["seat__order"],
                "constraints": [
                    models.UniqueConstraint(fields=("agenda", "seat"), name="one_ballot")
                ],
            },
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=megagame.core.ids.new_id,
                        editable=False,
                        max_length=14,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("turn", models.PositiveIntegerField()),
                ("recess_at", models.BigIntegerField()),
                ("in_recess", models.BooleanField(default=False)),
                ("promoted", models.BooleanField(default=False)),
                ("last_called", models.BooleanField(default=False)),
                (
                    "chair",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="core.seat",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="core.game",
                    ),
                ),
            ],
            options={
                "ordering": ["turn"],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "turn"), name="one_sitting")
                ],
            },
        ),
    ]
