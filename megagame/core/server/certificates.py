"""The certificate for HTTPS: one that we make and keep, or a real one that we are given."""

import secrets
import socket
import ssl
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from django.utils import timezone
from filelock import FileLock

# Apple's devices refuse one that lasts more than 825 days: support.apple.com/103769.
LASTS = timedelta(days=820)
# For devices whose clocks are behind the laptop's, and a laptop whose clock is ahead.
BACKDATED = timedelta(days=90)
# Replaced at a start this close to its end, so that it never runs out during a game.
RENEWED = timedelta(days=7)
# A clock that says less than this has lost its battery.
EARLIEST = datetime(2026, 12, 1, tzinfo=UTC)


class BadCertificate(Exception):
    """Its message is for the organiser."""


@dataclass(frozen=True)
class Certificate:
    public: x509.Certificate
    context: ssl.SSLContext

    @property
    def fingerprint(self) -> str:
        return self.public.fingerprint(hashes.SHA256()).hex(":").upper()

    @property
    def names(self) -> list[str]:
        try:
            named = self.public.extensions.get_extension_for_class(x509.SubjectAlternativeName)
        except x509.ExtensionNotFound:
            return []
        addresses = named.value.get_values_for_type(x509.IPAddress)
        return [
            *map(str.lower, named.value.get_values_for_type(x509.DNSName)),
            *map(str, addresses),
        ]

    def covers(self, name: str) -> bool:
        return name in self.names or f"*.{name.partition('.')[2]}" in self.names


def real(file: Path, key: Path) -> Certificate:
    """Refuses one that would put a warning on every phone."""
    found, now = _read(file, key), timezone.now()
    start, end = found.public.not_valid_before_utc, found.public.not_valid_after_utc
    if not start <= now <= end:
        fault = f"expired on {end:%d %B %Y}" if now > end else f"starts on {start:%d %B %Y}"
        raise BadCertificate(
            f"The certificate {file} {fault}, and this computer's clock says {now:%d %B %Y}. "
            "Get a new certificate, or set the clock."
        )
    if not found.names:
        raise BadCertificate(
            f"The certificate {file} has no subject alternative name, so browsers refuse it."
        )
    return found


def own(folder: Path, addresses: list[str]) -> Certificate:
    """Kept when the address changes, as a browser warns again about each new certificate."""
    file, key, now = folder / "certificate.pem", folder / "certificate-key.pem", timezone.now()
    with FileLock(folder / "certificate.lock"):
        with suppress(BadCertificate):
            kept = _read(file, key)
            start, end = kept.public.not_valid_before_utc, kept.public.not_valid_after_utc
            if now < EARLIEST or start <= now <= end - RENEWED:
                return kept
        _make(file, key, addresses, max(now, EARLIEST) - BACKDATED)
        return _read(file, key)


def _make(file: Path, key: Path, addresses: list[str], start: datetime) -> None:
    private = ec.generate_private_key(ec.SECP256R1())
    # Firefox allows no way past two certificates that share an issuer and a serial number.
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"megagame {secrets.token_hex(4)}")])
    names: list[x509.GeneralName] = [x509.DNSName("localhost")]
    with suppress(ValueError):  # A computer's name needn't be ASCII.
        names.append(x509.DNSName(f"{socket.gethostname().partition('.')[0]}.local"))
    names += [x509.IPAddress(ip_address(each)) for each in ("127.0.0.1", "::1", *addresses)]
    public = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(private.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LASTS)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        # So that a device told to trust it trusts nothing else that this key signs.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(private, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    key.unlink(missing_ok=True)
    key.touch(mode=0o600)
    key.write_bytes(
        private.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    file.write_bytes(public.public_bytes(pem))


def _read(file: Path, key: Path) -> Certificate:
    try:
        public = x509.load_pem_x509_certificate(_contents(file))
    except ValueError:
        raise BadCertificate(
            f"{file} isn't a certificate in PEM form. It should hold BEGIN CERTIFICATE."
        ) from None
    try:
        private = serialization.load_pem_private_key(_contents(key), password=None)
    except TypeError:
        raise BadCertificate(
            f"The key {key} has a password. Make a copy without one: "
            f"openssl pkey -in {key} -out plain-key.pem"
        ) from None
    except (ValueError, UnsupportedAlgorithm):
        raise BadCertificate(
            f"{key} isn't a private key in PEM form. It should hold PRIVATE KEY."
        ) from None
    if private.public_key() != public.public_key():
        raise BadCertificate(f"The key {key} doesn't belong to the certificate {file}.")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(file, key)
    except ssl.SSLError as error:
        raise BadCertificate(f"The certificate {file} can't be used: {error}") from None
    return Certificate(public, context)


def _contents(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise BadCertificate(f"Can't read {file}: {error.strerror}.") from None
