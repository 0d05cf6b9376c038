from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Pack",
            fields=[
                ("id", models.SlugField(max_length=120, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("owner", models.CharField(blank=True, max_length=150)),
                ("sheets", models.JSONField()),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.CharField(max_length=40, primary_key=True, serialize=False)),
                ("webp", models.BinaryField()),
            ],
        ),
    ]
