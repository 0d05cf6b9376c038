"""Notices when another device uses a seat, as far as a server can tell one from another."""

import logging
import re
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest

from megagame.core import realtime
from megagame.core.access import hall, privacy
from megagame.core.access.sessions import BROWSER
from megagame.core.models import Device, Pass

logger = logging.getLogger(__name__)

MOST_PER_SEAT = 20
# The first that a User-Agent mentions. One that mentions none is a script.
KINDS = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "an Android device",
    "Windows": "a Windows computer",
    "CrOS": "a Chromebook",
    "Macintosh": "a Mac or iPad",
    "Linux": "a Linux computer",
}
PREVIEWERS = re.compile(r"bot\b|facebookexternalhit|whatsapp/|preview|mattermost|synapse", re.I)


def is_previewer(request: HttpRequest) -> bool:
    """A chat app, fetching a link that was pasted into it."""
    return bool(PREVIEWERS.search(request.headers.get("User-Agent", "")))


def notice(request: HttpRequest, pass_: Pass) -> None:
    """Call this wherever a seat's secrets go out, so that a copied cookie or token counts too."""
    if not pass_.taken_by:
        with suppress(DatabaseError):
            Pass.objects.filter(pk=pass_.pk, taken_by="").update(taken_by=Pass.BY_LINK)
    by_token = "Authorization" in request.headers
    if by_token and privacy.is_loopback(request):
        return  # Whoever runs a script on the server has its database anyway.
    agent = request.headers.get("User-Agent", "")
    device = Device(
        held=pass_,
        browser="" if by_token else request.session.get(BROWSER, ""),
        address=request.META.get("REMOTE_ADDR", "")[:45],
        kind=next((kind for word, kind in KINDS.items() if word in agent), "a script"),
        via=request.META.get("SERVER_NAME", "")[:45],
        at=realtime.now(),
    )
    known = list(Device.objects.filter(held=pass_))
    if any(_same(device, each) for each in known):
        return
    gone = [each for each in known if _left_behind(each, device)]
    device.after = next((each.kind for each in known if each not in gone), "")
    try:
        Device.objects.bulk_create([device], ignore_conflicts=True)
        if forgotten := gone + known[MOST_PER_SEAT - 1 :]:
            Device.objects.filter(pk__in=[each.pk for each in forgotten]).delete()
    except DatabaseError as error:
        # With the disk full, the page should still load.
        logger.warning("A device couldn't be noted: %s", error)


def _same(one: Device, other: Device) -> bool:
    if _on_the_wifi(one.address) and _on_the_wifi(other.address):
        # Here an address is one device, in whichever of its browsers and however that calls itself.
        same_browser = one.browser == other.browser
        return one.address == other.address and (same_browser or one.kind == other.kind)
    # On the internet a whole hall shares an address, and a phone on mobile data keeps changing its.
    return (one.browser, one.kind) == (other.browser, other.kind)


def _on_the_wifi(address: str) -> bool:
    try:
        parsed = ip_address(address)
    except ValueError:
        return False
    return parsed.is_private and not parsed.is_loopback and not settings.SESSION_COOKIE_SECURE


def _left_behind(old: Device, new: Device) -> bool:
    """When the laptop moves to another network, every phone comes back looking new."""
    if old.via == new.via or not _on_the_wifi(old.via):
        return False
    return old.via not in (each.address for each in hall.networks())
