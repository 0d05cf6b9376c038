"""A laptop on a hall's network, and the devices around it, for Django's test client."""

from types import SimpleNamespace

import ifaddr
import pytest
from django.test import Client

from megagame.core.access import arrivals, listening
from megagame.core.access.listening import Listening

LAPTOP = "192.168.1.20"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Safari/604.1"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0.0.0 Mobile Safari/537.36"


@pytest.fixture
def laptop(monkeypatch):
    def has(adapters):
        """Each by its name, with an address such as 10.0.0.2/24."""
        found = [
            ifaddr.Adapter(name, name, [ifaddr.IP(address, int(prefix), name)])
            for name, (address, prefix) in ((n, a.split("/")) for n, a in adapters.items())
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    def serves(host="0.0.0.0", whole_hall=""):
        monkeypatch.setattr(listening, "_here", Listening(host, 8000, 8443, "AB:CD", whole_hall))

    monkeypatch.setattr(arrivals, "reached", set())
    has({"lo": "127.0.0.1/8", "wlan0": f"{LAPTOP}/24"})
    serves()
    return SimpleNamespace(has=has, serves=serves)


class Phone(Client):
    """As a browser does, it has one cookie jar for both schemes, and holds back Secure cookies."""

    def __init__(self, address="192.168.1.50", agent=IPHONE, laptop=LAPTOP, **options):
        super().__init__(REMOTE_ADDR=address, SERVER_NAME=laptop, HTTP_USER_AGENT=agent, **options)
        self.overheard = {}

    def request(self, **request):
        secure = request["wsgi.url_scheme"] == "https"
        sent = {name: c.value for name, c in self.cookies.items() if secure or not c["secure"]}
        request["HTTP_COOKIE"] = "; ".join(f"{name}={value}" for name, value in sent.items())
        request["HTTP_HOST"] = f"{self.defaults['SERVER_NAME']}:{8443 if secure else 8000}"
        answer = super().request(**request)
        if not secure:
            self.overheard |= sent | {name: each.value for name, each in answer.cookies.items()}
        return answer

    def sits(self, player, secure=False):
        self.get(player.pass_.path, secure=secure)
        assert self.get(player.url, secure=secure).status_code == 200
        return self
