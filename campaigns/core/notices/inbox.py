"""A user's notices, and the count of the unread that their own row carries."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import User
from campaigns.models.notice import Notice
from web.prepared import prepared

KEPT_FOR = timedelta(days=90)
_THEIRS = Notice.objects.filter(user=OuterRef("pk"), is_read=False).values("user")
_UNREAD = Coalesce(Subquery(_THEIRS.annotate(n=Count("pk")).values("n")), 0)


def mark_read(user: User, first_id: int, last_id: int) -> None:
    user.notices.filter(pk__range=(first_id, last_id), is_read=False).update(is_read=True)
    recount([user.pk])
    user.refresh_from_db(fields=["unread"])


def mark_answered(notices: QuerySet[Notice]) -> None:
    asked = set(notices.values_list("user", flat=True))
    notices.update(is_read=True, answer_url="")
    transaction.on_commit(lambda: recount(asked), robust=True)


def discard(notices: QuerySet[Notice]) -> None:
    behind = set(notices.filter(is_read=False).values_list("user", flat=True))
    notices.delete()
    recount(behind)


def clear_old() -> None:
    discard(Notice.objects.filter(at__lt=timezone.now() - KEPT_FOR))


@transaction.atomic
def recount(user_ids: Collection[int]) -> None:
    """Count under the users' locks, so that an older count cannot overwrite a newer one."""
    _lock(list(user_ids))
    User.objects.filter(pk__in=user_ids).update(unread=_UNREAD)


@prepared
def _lock(user_ids: list[int]) -> QuerySet[User, int]:
    users = User.objects.filter(pk__in=user_ids).select_for_update(no_key=True)
    return users.order_by("pk").values_list("pk", flat=True)
