"""The secure listener, and its certificate."""

import hashlib
import ssl
import stat

import httpx
from websockets.sync.client import connect

from tests.servers import Server


def fingerprint(server):
    shown = ssl.get_server_certificate(("127.0.0.1", server.https_port))
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(shown)).digest().hex(":").upper()


def test_another_device_gets_https_with_a_certificate_that_outlives_a_restart(tmp_path, small_pack):
    server = Server(tmp_path)
    control = server.new_game("--pack", small_pack)["Control"]
    with server:
        first = fingerprint(server)
        state = f"{server.secure_url}/api/v1/state/"
        answer = httpx.get(state, headers=control.headers, verify=server.trust, trust_env=False)
        assert answer.status_code == 200
        live = f"wss://127.0.0.1:{server.https_port}/ws/"
        with connect(
            live, ssl=server.trust, additional_headers=control.headers, proxy=None
        ) as page:
            assert "panel-" in page.recv(30)

        asked = server.run("organiser")
        assert asked.stdout.startswith(f"{server.url}/organiser/link/")
        for printed in (server.log.read_text(), asked.stderr):
            assert f":{server.https_port}/organiser/link/" in printed
            assert "warns once" in printed
            assert first[:47] in printed
            assert first[48:] in printed

        server.kill()
        assert server.run("organiser").stderr == ""
        assert fingerprint(server.start()) == first
    assert stat.S_IMODE((tmp_path / "data" / "certificate-key.pem").stat().st_mode) == 0o600
