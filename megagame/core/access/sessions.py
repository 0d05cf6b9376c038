"""Sessions. One holds Control or an organiser only while its key has never been in the clear."""

from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends import db

# The ids of its passes, the most recently joined first; and of those that were taken as Control.
HELD, CONTROLLING = "passes", "controlling"
# Whether its key was handed out privately, and has travelled no other way since.
PRIVATE = "private"
# Tells one browser from another, through every change of key.
BROWSER = "browser"
POWERS = (CONTROLLING, auth.SESSION_KEY, auth.BACKEND_SESSION_KEY, auth.HASH_SESSION_KEY)


def without_powers(data: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if name not in POWERS} | {PRIVATE: False}


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None, in_clear: bool = False) -> None:
        super().__init__(session_key)
        self.in_clear = in_clear

    def create(self) -> None:
        """Signing in and taking a seat both change the key, so power goes only to a new one."""
        self[PRIVATE] = not self.in_clear
        super().create()

    def load(self) -> dict[str, Any]:
        if not (data := super().load()):
            return data
        data.setdefault(BROWSER, sha256(str(self.session_key).encode()).hexdigest()[:16])
        if PRIVATE not in data and settings.SESSION_COOKIE_SECURE:
            # From before sessions were marked, on a server that has only ever spoken HTTPS.
            data |= {PRIVATE: True, CONTROLLING: data.get(HELD, [])}
        if data.get(PRIVATE) and self.in_clear:
            data = without_powers(data)
            self.model.objects.filter(pk=self.session_key).update(session_data=self.encode(data))
        return data if data.get(PRIVATE) else without_powers(data)
