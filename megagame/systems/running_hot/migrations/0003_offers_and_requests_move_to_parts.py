from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("running_hot", "0002_lapsed_offers")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable("Offer", "world_offer"),
                migrations.AlterModelTable("Request", "world_request"),
            ],
            state_operations=[migrations.DeleteModel("Offer"), migrations.DeleteModel("Request")],
        )
    ]
