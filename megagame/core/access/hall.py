"""The address at which phones reach this server."""

import re
import socket
from dataclasses import dataclass, replace
from ipaddress import IPv4Address, ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

from megagame.core.access.listening import Listening, current
from megagame.core.models import Hall

EVERYWHERE = ("0.0.0.0", "::")
# Adapters by their short names on Linux and macOS, and by their descriptions on Windows.
VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|podman|cni|vbox|vmnet|vnic|feth"
    r"|u?tun|tap|wg|ppp|ipsec|zt|ham|gpd|cscotun|proton)"
    r"|virtual|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|nordlynx|mullvad|warp"
    r"|anyconnect|juniper|fortinet|pangp|zscaler",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|802\.11", re.IGNORECASE)
# Tailscale's and its kin's, whatever they call their adapters.
OVERLAYS = ip_network("100.64.0.0/10")


@dataclass(frozen=True)
class Network:
    address: str
    name: str
    # A VPN's, a virtual machine's or a cable's with no router. It is offered, but never assumed.
    unlikely: bool


@dataclass(frozen=True)
class Place:
    """Where a game's players are sent, and what Control should know about it."""

    url: str
    # Its address isn't Control's to choose.
    fixed: bool = False
    # What Control chose, if this computer no longer has it.
    lost: str = ""

    @property
    def host(self) -> str:
        return bracketed(urlsplit(self.url).hostname or "")

    @property
    def only_here(self) -> bool:
        return is_only_here(self.host)

    @property
    def is_public(self) -> bool:
        """Whether a phone might reach it from home."""
        try:
            return ip_address(self.host.strip("[]")).is_global
        except ValueError:
            return "." in self.host and not self.host.endswith((".local", ".localhost", ".lan"))

    @property
    def for_control(self) -> str:
        if self.url.startswith("https:"):
            return self.url
        return secure_address(self.host) or f"http://localhost:{listening().port}"


def listening() -> Listening:
    """With no server running, where one would listen by default."""
    return current() or Listening(EVERYWHERE[0], 8000, None, "", "")


def networks() -> list[Network]:
    """This computer's IPv4 addresses, the likeliest to be the hall's Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not (parsed := IPv4Address(ip.ip)).is_loopback:
                name = adapter.nice_name
                # A network of four addresses or fewer has no room for a hall.
                odd = ip.network_prefix >= 30 or parsed.is_link_local or parsed in OVERLAYS
                unlikely = odd or bool(VIRTUAL.search(name))
                rank = (unlikely, not WIRELESS.search(name), not parsed.is_private, parsed)
                found.append((rank, Network(ip.ip, name, unlikely)))
    return [network for _, network in sorted(found, key=lambda pair: pair[0])]


def local_addresses() -> list[str]:
    return [each.address for each in networks() if not each.unlikely]


def served() -> list[Network]:
    """The networks on which the server listens."""
    host = listening().host
    if host in EVERYWHERE:
        return networks()
    if is_only_here(host):
        return []
    if re.fullmatch(r"[\d.]+", host):
        return [replace(each, unlikely=False) for each in networks() if each.address == host]
    return [Network(bracketed(host), "Given to --host", unlikely=False)]


def place(game_id: str) -> Place:
    server = listening()
    if fixed := settings.PUBLIC_URL or server.whole_hall:
        return Place(fixed, fixed=True)
    choice = Hall.objects.filter(game=game_id).first() or Hall()
    if choice.typed:
        return Place(choice.typed)
    offered = served()
    if any(each.address == choice.address for each in offered):
        return Place(url_of(choice.address))
    likeliest = next((each.address for each in offered if not each.unlikely), "localhost")
    return Place(url_of(likeliest), lost=choice.address)


def url_of(host: str) -> str:
    return origin("http", host, listening().port)


def origin(scheme: str, host: str, port: int | str | None) -> str:
    usual = port in (None, "") or (scheme, str(port)) in (("http", "80"), ("https", "443"))
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"


def secure_address(host: str) -> str:
    """Where this server speaks HTTPS, if it does, to someone who knows it as `host`."""
    server = listening()
    if settings.PUBLIC_URL.startswith("https:"):
        return settings.PUBLIC_URL
    return server.whole_hall or (origin("https", host, port) if (port := server.https_port) else "")


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_on_a_private_network(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith(".local")


def is_loopback(host: str) -> bool:
    return is_only_here(host) and host not in EVERYWHERE


def is_only_here(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def address(host: str, port: int | str, scheme: str = "http") -> str:
    """`host` if a phone could use it; otherwise this computer's place on the network."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    if is_only_here(host):
        host = next(iter(local_addresses()), f"{socket.gethostname().partition('.')[0]}.local")
    return origin(scheme, host, port)
