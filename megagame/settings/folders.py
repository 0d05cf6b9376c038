"""Where the app's own files are, and where it keeps its data."""

import secrets
from pathlib import Path

import environ
from filelock import FileLock
from platformdirs import user_data_path

env = environ.Env()

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds templates/, static/ and fixtures/ inside the package; a checkout, beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA = Path(env.str("MEGAGAME_DATA", "") or user_data_path("megagame", False)).expanduser()
DATA.mkdir(mode=0o700, parents=True, exist_ok=True)

with FileLock(DATA / "secret-key.lock"):
    _key = DATA / "secret-key"
    _key.touch(mode=0o600)
    if not _key.read_text():
        _key.write_text(secrets.token_urlsafe(50))
    SECRET_KEY = _key.read_text()
