"""The secure listener, and its certificate."""

import hashlib
import signal
import socket
import ssl
import stat
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.management import CommandError
from django.utils import timezone
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from megagame.core.management.commands import serve
from megagame.core.server import certificates
from tests.servers import Server, free_port
from tests.serving.organiser import Organiser

PEM = serialization.Encoding.PEM
TODAY = datetime(2027, 6, 1, tzinfo=UTC)


def fingerprint(server):
    shown = ssl.get_server_certificate(("127.0.0.1", server.https_port))
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(shown)).digest().hex(":").upper()


def test_another_device_gets_https_with_a_certificate_that_outlives_a_restart(tmp_path, small_pack):
    server = Server(tmp_path).migrated()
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

        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.log.read_text()
        assert server.run("organiser").stderr == ""
        assert fingerprint(server.start()) == first
    assert stat.S_IMODE((tmp_path / "data" / "certificate-key.pem").stat().st_mode) == 0o600


def test_our_certificate_is_one_that_browsers_let_you_past(tmp_path_factory):
    ours, another = (
        certificates.own(tmp_path_factory.mktemp("data"), ["192.168.1.7"]) for _ in range(2)
    )
    extension = ours.public.extensions.get_extension_for_class
    assert {"localhost", "192.168.1.7"} <= set(ours.names)
    assert x509.ExtendedKeyUsageOID.SERVER_AUTH in extension(x509.ExtendedKeyUsage).value
    assert not extension(x509.BasicConstraints).value.ca
    assert (ours.public.not_valid_after_utc - ours.public.not_valid_before_utc).days < 825
    assert ours.public.serial_number != another.public.serial_number


@pytest.mark.parametrize(
    ("made", "used", "is_kept"),
    [
        (2027, 2028, True),
        (2027, 2030, False),
        (2027, 2001, True),
        (2001, 2027, True),
        (2040, 2027, False),
    ],
)
def test_it_is_kept_on_a_new_network_unless_its_dates_are_wrong(
    tmp_path, monkeypatch, made, used, is_kept
):
    monkeypatch.setattr(timezone, "now", lambda: TODAY.replace(year=made))
    first = certificates.own(tmp_path, ["192.168.1.7"])
    monkeypatch.setattr(timezone, "now", lambda: TODAY.replace(year=used))
    second = certificates.own(tmp_path, ["10.0.0.2"])
    assert (first.fingerprint == second.fingerprint) == is_kept
    truly = TODAY.replace(year=max(used, 2027))
    assert second.public.not_valid_before_utc < truly < second.public.not_valid_after_utc


@pytest.mark.parametrize("file", ["certificate.pem", "certificate-key.pem"])
def test_a_damaged_certificate_is_made_again(tmp_path, file):
    first = certificates.own(tmp_path, [])
    (tmp_path / file).write_text("")
    assert certificates.own(tmp_path, []).fingerprint != first.fingerprint


def issue(folder, names=("hall.test",), days=30, password=None):
    """Stands in for a certificate authority. Returns the certificate's file and the key's."""
    private, end = ec.generate_private_key(ec.SECP256R1()), timezone.now() + timedelta(days)
    name = x509.Name.from_rfc4514_string("CN=Hall")
    draft = x509.CertificateBuilder(name, name, private.public_key(), 1, end - timedelta(90), end)
    if names:
        draft = draft.add_extension(x509.SubjectAlternativeName(map(x509.DNSName, names)), False)
    lock = (
        serialization.BestAvailableEncryption(password)
        if password
        else serialization.NoEncryption()
    )
    folder.mkdir(exist_ok=True)
    file, key = folder / "hall.pem", folder / "hall.key"
    file.write_bytes(draft.sign(private, hashes.SHA256()).public_bytes(PEM))
    key.write_bytes(private.private_bytes(PEM, serialization.PrivateFormat.PKCS8, lock))
    return file, key


def test_a_real_certificate_takes_the_whole_hall_to_https(tmp_path, small_pack):
    server = Server(tmp_path).migrated()
    file, key = issue(tmp_path, ["*.hall.test", "hall.test"])
    ada, hall = (
        server.new_game("--pack", small_pack)["Ada"],
        f"https://hall.test:{server.https_port}",
    )
    with server.start("--certificate", file, "--key", key):
        printed = server.log.read_text()
        assert f"Players join at   {hall}\n" in printed
        assert "warns" not in printed
        assert not (tmp_path / "data" / "certificate.pem").exists()

        on_the_wifi = {"X-Forwarded-For": "192.168.1.20"}
        sent = server.http.get(f"{ada.path}?a=b", headers=on_the_wifi | {"Host": "192.168.1.7"})
        assert (sent.status_code, sent.headers["Location"]) == (307, f"{hall}{ada.path}?a=b")
        line = socket.create_connection(("127.0.0.1", server.port))
        with pytest.raises(InvalidStatus, match="403"):
            connect("ws://hall.test/ws/", sock=line, additional_headers=ada.headers | on_the_wifi)

        trust = ssl.create_default_context(cafile=file)
        with httpx.Client(base_url=server.secure_url, verify=trust, trust_env=False) as phone:
            named = {"headers": {"Host": "hall.test"}, "extensions": {"sni_hostname": "hall.test"}}
            assert "Ada" in phone.get(ada.path, follow_redirects=True, **named).text
        # The laptop itself doesn't depend on the name.
        assert Organiser(server).open("/organiser/").url == f"{server.url}/organiser/"


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        (lambda at: issue(at, days=-1), "expired on .* this computer's clock says"),
        (lambda at: issue(at, days=100), "starts on .* this computer's clock says"),
        (lambda at: issue(at, names=()), "has no subject alternative name"),
        (lambda at: issue(at, password=b"secret"), "has a password"),
        (lambda at: (issue(at)[0], issue(at / "other")[1]), "doesn't belong to the certificate"),
        (lambda at: issue(at)[::-1], "hall.key isn't a certificate"),
        (lambda at: [issue(at)[0]] * 2, "hall.pem isn't a private key"),
        (lambda at: (at / "gone.pem", issue(at)[1]), "Can't read .*gone.pem"),
        (lambda at: (issue(at)[0], None), "Give both"),
    ],
)
def test_a_certificate_that_phones_would_refuse_gets_a_plain_message(tmp_path, files, complaint):
    with pytest.raises(CommandError, match=complaint):
        serve.certificate_to_use(*files(tmp_path))


def test_the_name_under_a_wildcard_is_the_public_address_s(tmp_path, settings):
    wildcard = certificates.real(*issue(tmp_path, ["*.hall.test"]))
    with pytest.raises(CommandError, match=r"MEGAGAME_URL=https://game\.hall\.test:8443"):
        serve.address_on(wildcard, 8443)
    settings.PUBLIC_URL = "https://other.test"
    with pytest.raises(CommandError, match=r"but MEGAGAME_URL names other\.test"):
        serve.address_on(wildcard, 8443)
    settings.PUBLIC_URL = "https://play.hall.test"
    assert serve.address_on(wildcard, 8443) == "https://play.hall.test"


def test_behind_a_proxy_no_certificate_is_made(settings):
    settings.PUBLIC_URL = "https://game.test"
    assert serve.certificate_to_use(None, None) is None


def test_the_secure_port_gives_way_unless_it_was_asked_for():
    wanted = free_port()
    with serve.listen_securely("127.0.0.1", wanted - 443, None) as first:
        assert first.getsockname()[1] == wanted
        for port in (wanted - 443, 65500):
            with serve.listen_securely("127.0.0.1", port, None) as other:
                assert other.getsockname()[1] != wanted
        with pytest.raises(CommandError, match=f"with --https-port {wanted + 1}"):
            serve.listen_securely("127.0.0.1", 8000, wanted)
