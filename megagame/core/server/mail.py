"""Sends the letters that Control has queued. Each is claimed first, so none goes twice unasked."""

import smtplib
from contextlib import suppress

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, get_connection
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.template.loader import render_to_string

from megagame.core import realtime
from megagame.core.access import passes
from megagame.core.models import Letter, Pass
from megagame.core.panels import briefings, letters
from megagame.decks.files import MB
from megagame.decks.models import Document

State = Letter.State
# Encoded, this is under the 20 MB that most servers take.
MOST_ATTACHED = 12 * MB
# Longer than a server that answers at all can take over one.
ABANDONED_MS = 3 * 60_000
REFUSALS = (smtplib.SMTPRecipientsRefused, smtplib.SMTPResponseException)


def deliver() -> None:
    for letter in Letter.objects.filter(state__in=(State.QUEUED, State.SENDING)).order_by("pk"):
        same = Letter.objects.filter(pk=letter.pk, state=letter.state)
        if letter.state == State.SENDING:
            # With no Redis there is one web process, and this is the thread that was sending it.
            if not settings.REDIS_URL or letter.at < realtime.now() - ABANDONED_MS:
                _settle(same, State.UNSURE, "The server stopped while it was sending this.")
        elif same.update(state=State.SENDING, at=realtime.now()):
            _settle(Letter.objects.filter(pk=letter.pk), *_send(letter))


def _settle(which: QuerySet[Letter], state: str, trouble: str) -> None:
    which.update(state=state, trouble=trouble.replace("\0", "")[:300], at=realtime.now())


def _send(letter: Letter) -> tuple[str, str]:
    held = passes.by_id(letter.held_id)
    if held is None or held.seat.email != letter.to:
        return State.FAILED, "The seat was changed before this was sent."
    message, connection = _message(held, letter), get_connection()
    try:
        connection.open()
    except (OSError, ValueError) as error:
        trouble = f"The mail server couldn't be used: {_said(error)}"
        # Or each of the rest would wait as long, and try the same password.
        _settle(Letter.objects.filter(state=State.QUEUED), State.FAILED, trouble)
        return State.FAILED, trouble
    Pass.objects.filter(pk=held.pk).update(mailed_to=letter.to)
    try:
        connection.send_messages([message])
    except (*REFUSALS, ValueError) as error:
        Pass.objects.filter(pk=held.pk).update(mailed_to=held.mailed_to)
        return State.FAILED, f"It was refused: {_said(error)}"
    except OSError as error:
        return State.UNSURE, f"The connection broke: {_said(error)}"
    finally:
        with suppress(OSError):
            connection.close()
    return State.SENT, ""


def _said(error: Exception) -> str:
    match error:
        case smtplib.SMTPRecipientsRefused():
            code, words = next(iter(error.recipients.values()))
        case smtplib.SMTPResponseException():
            code, words = error.smtp_code, error.smtp_error  # type: ignore[assignment]
        case _:
            return str(error) or type(error).__name__
    return f"{code} {words.decode(errors='replace') if isinstance(words, bytes) else words}"


def _message(held: Pass, letter: Letter) -> EmailMultiAlternatives:
    contents = letters.contents(held.seat, letter.place, held.path, held.printed_code)
    titles = briefings.attachments_in(contents)
    pdfs = Document.objects.filter(pk__in=titles)
    contents["too_large"] = sum(pdfs.values_list(Length("pdf"), flat=True)) > MOST_ATTACHED
    text = render_to_string("core/mail/body.txt", contents)
    message = EmailMultiAlternatives(contents["subject"], text, to=[letter.to])
    message.attach_alternative(render_to_string("core/mail/body.html", contents), "text/html")
    for each in () if contents["too_large"] else pdfs:
        message.attach(f"{titles[each.pk]}.pdf", bytes(each.pdf), "application/pdf")
    return message
