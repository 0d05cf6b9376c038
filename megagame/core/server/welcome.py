"""What `serve` and `organiser` tell the person at the terminal."""

from textwrap import wrap
from urllib.parse import urlsplit

from django.conf import settings

from megagame.core.access import hall
from megagame.core.access.listening import Listening
from megagame.core.server.connections import most_websockets

MARGIN = 18


def row(label: str, first: str, *notes: str) -> list[str]:
    """An address is never wrapped, so that it can be clicked."""
    rest = [f"{'':{MARGIN}}{line}" for note in notes for line in wrap(note, 79 - MARGIN)]
    return [f"{label:{MARGIN}}{first}", *rest]


def for_players(at: Listening) -> str:
    if fixed := at.whole_hall or settings.PUBLIC_URL:
        return fixed
    if hall.is_loopback(at.host):
        return for_this_computer(at)
    return hall.address(hall.bracketed(at.host), at.port)


def for_this_computer(at: Listening) -> str:
    if settings.PUBLIC_URL.startswith("https:"):
        return settings.PUBLIC_URL
    return (
        f"http://{hall.bracketed(at.host) if hall.is_loopback(at.host) else 'localhost'}:{at.port}"
    )


def reaching(at: Listening) -> list[str]:
    """What may stand between a phone and the players' address."""
    if not at.https_port:
        return []
    if hall.is_loopback(at.host):
        return [f"Phones can't reach it while --host is {at.host}."]
    addresses = hall.local_addresses()
    if not addresses and at.host in hall.EVERYWHERE:
        return ["This computer is on no network yet. Join the hall's Wi-Fi."]
    notes = []
    if at.whole_hall:
        notes.append("On the hall's Wi-Fi, that name must lead to this computer.")
    elif at.host in hall.EVERYWHERE and not settings.PUBLIC_URL:
        others = [each for each in addresses if each != urlsplit(for_players(at)).hostname]
        notes += [f"If phones can't reach that, try {other}." for other in others]
    firewall = "If a firewall asks about Python, allow it, on public networks too."
    return [*notes, firewall]


def crowding(room: int) -> list[str]:
    if (pages := most_websockets(room)) >= 600:
        return []
    return [
        f"Only {pages} pages can be live at once, as the limit on open files (ulimit -Hn) is low."
    ]


def other_devices(at: Listening, link: str) -> list[str]:
    if for_this_computer(at) == settings.PUBLIC_URL:
        return []
    if at.whole_hall:
        return row("On another device", at.whole_hall + link)
    if not at.https_port:
        return []
    host = hall.bracketed(urlsplit(for_players(at)).hostname or "")
    return row(
        "On another device",
        hall.origin("https", host, at.https_port) + link,
        "Its browser warns once that the connection isn't private, because this computer made "
        "its own certificate. Choose Advanced or Show Details, then go on. It is safe if the "
        "certificate's SHA-256 fingerprint is:",
        at.fingerprint[:47],
        at.fingerprint[48:],
    )
