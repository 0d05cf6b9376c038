"""Sockets and cookies, on a real server."""

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.servers import heard

ON_THE_WIFI = {"X-Forwarded-For": "192.168.1.50"}


def socket(server, headers, secure=False, **options):
    url = (server.secure_url if secure else server.url).replace("http", "ws") + "/ws/"
    trust = server.trust if secure else None
    return connect(url, additional_headers=headers | ON_THE_WIFI, ssl=trust, proxy=None, **options)


def test_on_the_wifi_controls_socket_opens_only_over_https(server, seats):
    control = seats["Control"]
    with httpx.Client(verify=server.trust, headers=ON_THE_WIFI, trust_env=False) as browser:
        given = browser.get(server.secure_url + control.path).headers["Set-Cookie"]
    assert "Secure" in given
    assert "HttpOnly" in given
    cookie = {"Cookie": given.partition(";")[0]}

    for headers in (cookie, control.headers):
        with socket(server, headers, secure=True) as opened:
            heard(opened, "panel-seats")
    with socket(server, seats["Ada"].headers) as opened:
        heard(opened, "panel-clock")

    refused = [
        {"headers": cookie, "secure": True, "origin": server.secure_url.replace("https", "http")},
        {"headers": control.headers},
        {"headers": cookie},
        {"headers": cookie, "secure": True},
    ]
    for how in refused:
        with pytest.raises(InvalidStatus), socket(server, **how):
            pass
    assert control.state["panels"]["attendance"]["exposed"][0]["name"] == "Control"
