"""What the site's owner can do without a shell."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.mail import send_mail
from django.http import FileResponse
from django.utils import timezone

from accounts.models import User
from campaigns.core.access import Visitor, signed_in
from config import backups
from rules.engine.refusal import Conflict, Refusal
from web.rates import Rate

TEST_MAILS, DOWNLOADS = Rate("test mails", 10, "hour"), Rate("backup downloads", 10, "hour")


def the_owner(visitor: Visitor) -> User:
    if not (user := signed_in(visitor)).is_superuser:
        raise PermissionDenied("Only the site’s owner can do that.")
    return user


def send_test_mail(owner: User, address: str) -> None:
    if not settings.EMAIL_URL:
        raise Conflict("This site has no mail server. Set EMAIL_URL, and restart it.")
    TEST_MAILS.spend_for(str(owner.pk))
    try:
        send_mail("A test from Aftermath", f"{settings.SITE_URL} can send mail.", None, [address])
    except (OSError, ValueError) as error:
        raise Refusal(f"The mail server did not take it: {error}", field="address") from None


class Download(FileResponse):
    """A backup made for the occasion, pictures and all, whose file goes once it is sent."""

    block_size = 32 * 1024

    def __init__(self, owner: User) -> None:
        DOWNLOADS.spend_for(str(owner.pk))
        self.scratch = TemporaryDirectory(dir=settings.DATA_DIR, prefix="download-")
        path = Path(self.scratch.name, f"aftermath-{timezone.now():%Y%m%d-%H%M%S}.zip")
        backups.back_up(path)
        super().__init__(path.open("rb"), as_attachment=True)
        # It is compressed already, and its length lets a browser show progress.
        self["Content-Encoding"], self["Cache-Control"] = "identity", "no-store"

    def close(self) -> None:
        super().close()
        self.scratch.cleanup()
