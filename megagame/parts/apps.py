from django.apps import AppConfig


class PartsConfig(AppConfig):
    name = "megagame.parts"
    # Its tables, journals and backups carry this label.
    label = "world"
