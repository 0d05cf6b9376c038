from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0005_notices"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="revokes",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entry",
            name="viewed",
            field=models.CharField(blank=True, default="", max_length=14),
        ),
    ]
