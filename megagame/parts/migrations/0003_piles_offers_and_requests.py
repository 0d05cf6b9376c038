import django.db.models.deletion
from django.db import migrations, models

import megagame.core.ids


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0006_views_and_revocations"),
        ("running_hot", "0003_offers_and_requests_move_to_parts"),
        ("world", "0002_turn_sheets"),
    ]

    operations = [
        migrations.AlterField(
            model_name="item",
            name="kind",
            field=models.CharField(max_length=10),
        ),
        migrations.CreateModel(
            name="Placed",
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
                ("pile", models.CharField(max_length=40)),
                ("place", models.IntegerField()),
                (
                    "copy",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="placed",
                        to="world.copy",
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
                "abstract": False,
            },
        ),
        # Their tables are there already, under these names.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Offer",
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
                        ("gives", models.JSONField()),
                        ("wants", models.JSONField()),
                        ("note", models.TextField(blank=True)),
                        (
                            "state",
                            models.CharField(
                                choices=[
                                    ("open", "Open"),
                                    ("accepted", "Accepted"),
                                    ("declined", "Declined"),
                                    ("withdrawn", "Withdrawn"),
                                    ("lapsed", "Lapsed"),
                                ],
                                default="open",
                                max_length=10,
                            ),
                        ),
                        ("turn", models.PositiveIntegerField()),
                        ("order", models.PositiveIntegerField()),
                        (
                            "game",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="core.game",
                            ),
                        ),
                        (
                            "maker",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.DO_NOTHING,
                                related_name="+",
                                to="core.seat",
                            ),
                        ),
                        (
                            "taker",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.DO_NOTHING,
                                related_name="+",
                                to="core.seat",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["-order"],
                    },
                ),
                migrations.CreateModel(
                    name="Request",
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
                        ("desk", models.CharField(max_length=10)),
                        ("messages", models.JSONField()),
                        ("open", models.BooleanField(default=True)),
                        ("roll", models.JSONField(null=True)),
                        ("turn", models.PositiveIntegerField()),
                        ("order", models.PositiveIntegerField()),
                        ("asked_at", models.BigIntegerField()),
                        (
                            "claimed_by",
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
                        "ordering": ["order"],
                    },
                ),
            ]
        ),
    ]
