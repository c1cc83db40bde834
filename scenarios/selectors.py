"""Finding tables again, and reading their logs."""

from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from rules.engine.refusal import Refusal
from scenarios.models import Step, Table

SEEN, MOST_SEEN = "tables", 40
GUEST = "guest"


def remember(request: HttpRequest, table: Table) -> None:
    """Note a table in this browser's session, so that a closed tab does not lose the game."""
    seen = request.session.get(SEEN, [])
    if str(table.pk) not in seen:
        request.session[SEEN] = [*seen, str(table.pk)][-MOST_SEEN:]


def known_to(request: HttpRequest) -> QuerySet[Table]:
    """The tables that this browser has opened or made, or its user owns, the latest first."""
    known = Q(pk__in=request.session.get(SEEN, []))
    if request.user.is_authenticated:
        known |= Q(owner=request.user)
    elif guest := request.session.get(GUEST):
        known |= Q(guest=guest)
    found = Table.objects.by_link().filter(known).select_related("owner")
    return found.defer("state").order_by("-used_at")


def kit_of(table_id: UUID | None) -> Table | None:
    if table_id is None:
        return None
    if kit := Table.objects.by_link().filter(pk=table_id).first():
        return kit
    raise Refusal("There is no such library. It may have expired.", field="kit")


def log_of(table: Table) -> QuerySet[Step]:
    return table.steps.select_related("by").defer("before")
