"""The address at which phones reach this server."""

import socket
from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tailscale", "wg")
VIRTUAL_ON_WINDOWS = ("virtual", "vpn")


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the hall's Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(VIRTUAL) or any(word in name for word in VIRTUAL_ON_WINDOWS)
        for address in (ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not address.is_loopback:
                found.append((address.is_link_local, virtual, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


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
    return f"{scheme}://{host}:{port}" if port else f"{scheme}://{host}"


def address_for(request: HttpRequest) -> str:
    return address(*split_domain_port(request.get_host()), request.scheme or "http")
