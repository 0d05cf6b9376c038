"""The `megagame` program, which is also `manage.py`."""

import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

NO_DRIVER = (
    "DATABASE_URL is set, but this computer has no PostgreSQL driver. Install PostgreSQL's client "
    'library, libpq, or try: pip install "psycopg[binary]". Or unset DATABASE_URL to use SQLite.'
)


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "megagame.settings")
    # A card's name mustn't stop a command on a console that can't show it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        execute_from_command_line(sys.argv)
    except OperationalError as error:
        sys.exit(f"The database can't be used: {error}")
    except (OSError, ImproperlyConfigured) as error:
        if isinstance(error.__context__, ImportError) and "psycopg" in str(error):
            sys.exit(NO_DRIVER)
        sys.exit(f"megagame can't go on: {error}")
