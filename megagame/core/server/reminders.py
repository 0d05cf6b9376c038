"""Sends what `notices.mail` has queued. It holds no link, so nothing is lost if it goes astray."""

import logging
import smtplib

from django.core.mail import send_mail
from django.template.loader import render_to_string

from megagame.core import realtime
from megagame.core.access import hall
from megagame.core.models import Reminder, Seat

logger = logging.getLogger(__name__)

RETRY_MS = 5 * 60_000
STALE_MS = 24 * 3600_000


def deliver() -> None:
    now = realtime.now()
    for each in Reminder.objects.filter(not_before__lte=now).select_related("game"):
        same = Reminder.objects.filter(pk=each.pk)
        if not same.filter(not_before=each.not_before).update(not_before=now + RETRY_MS):
            continue  # Another web process has it.
        try:
            if each.at > now - STALE_MS:
                _send(each)
        except (smtplib.SMTPRecipientsRefused, ValueError) as error:
            logger.warning("A reminder was refused: %s", error)
        except OSError as error:
            logger.warning("Reminders will be tried again in five minutes: %s", error)
            Reminder.objects.update(not_before=now + RETRY_MS)
            return
        same.delete()


def _send(reminder: Reminder) -> None:
    game = reminder.game
    if seat := Seat.objects.filter(pk=reminder.seat_id).exclude(email="").first():
        told = {"seat": seat.name, "text": reminder.text, "place": hall.place(game.pk).url}
        subject = " ".join(f"{game.name}: {reminder.text}".split())
        send_mail(subject, render_to_string("core/mail/reminder.txt", told), None, [seat.email])
