from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("world", "0001_initial")]

    operations = [migrations.RenameModel("Sheet", "TurnSheet")]
