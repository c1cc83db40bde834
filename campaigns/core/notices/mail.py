"""A notice as an email."""

from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.text import Truncator

from accounts.mail import stop_link
from campaigns.core.notices.failures import Rejected, Undelivered, Unreachable
from campaigns.models.notice import Delivery

LONGEST_SUBJECT = 140


def send(delivery: Delivery) -> None:
    if not settings.EMAIL_URL:
        raise Rejected("This site no longer has a mail server.")
    try:
        _message(delivery).send()
    except SMTPRecipientsRefused as error:
        raise _refusal("address", max(code for code, _ in error.recipients.values())) from None
    except SMTPDataError as error:
        raise _refusal("message", error.smtp_code) from None
    except SMTPResponseException as error:
        raise Unreachable(f"The mail server turned this site away ({error.smtp_code}).") from None
    except OSError as error:
        cause = type(error).__name__
        raise Unreachable(f"The mail server could not be reached ({cause}).") from None


def _message(delivery: Delivery) -> EmailMessage:
    assert delivery.user is not None
    stop, link = stop_link(delivery.user), settings.SITE_URL + delivery.url
    first_line = delivery.text.partition("\n")[0]
    subject = " ".join(f"{delivery.campaign.name}: {first_line}".split())
    context = {"delivery": delivery, "link": link, "stop": stop}
    return EmailMessage(
        Truncator(subject).chars(LONGEST_SUBJECT),
        render_to_string("campaigns/core/notices/mail.txt", context),
        to=[delivery.user.address],
        headers={
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )


def _refusal(part: str, code: int) -> Undelivered:
    kind = Rejected if code >= 500 else Undelivered
    return kind(f"The mail server refused the {part} ({code}).")
