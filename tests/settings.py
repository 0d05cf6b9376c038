"""The real settings, pointed at a scratch folder and never at a developer's own services."""

import atexit
import os
import shutil
import tempfile

os.environ["MEGAGAME_DATA"] = tempfile.mkdtemp(prefix="megagame-tests-")
atexit.register(shutil.rmtree, os.environ["MEGAGAME_DATA"], ignore_errors=True)
for name in ("DATABASE_URL", "REDIS_URL", "MEGAGAME_URL", "EMAIL_HOST"):
    os.environ.pop(name, None)
# Set by the test that runs others again on a PostgreSQL of its own.
if url := os.environ.pop("MEGAGAME_TEST_DATABASE", None):
    os.environ["DATABASE_URL"] = url

from megagame.settings import *  # noqa: E402, F403

# A test asks what every seat would, which is more than the 128 statements that are kept parsed.
if not url:
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4000  # noqa: F405

# No test may reach the real one.
DISCORD_API = "http://127.0.0.1:9"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
