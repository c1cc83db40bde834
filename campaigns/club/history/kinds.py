"""What kind of event a ledger entry is, and which battle caused it."""

from django.db import models
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, Value, When

from campaigns.club.mercenaries.services import HIRING
from campaigns.models import Battle, Sequence, Trade
from campaigns.play.battles import stakes
from campaigns.play.bounties.paying import PAYMENT
from campaigns.play.crews.services import OPENING
from rosters.models import Entry

UNDOING = Q(purpose__in=["void", "amendment", stakes.GIVEN_BACK]) | Q(purpose__startswith="undo")
DEALING = Q(purpose__in=[Trade.OUT, Trade.IN, HIRING]) | Q(purpose__startswith=PAYMENT)


class Kind(models.TextChoices):
    FOUNDING = "founding", "Foundings"
    REPORT = "report", "Reports and approvals"
    BATTLE = "battle", "Rewards, injuries and stakes"
    CYCLE = "cycle", "Actions, income and trading"
    DEAL = "deal", "Trades, bounties and mercenaries"
    ADJUSTMENT = "adjustment", "Changes by hand"
    CORRECTION = "correction", "Corrections"
    NEWS = "news", "The feed"


def classified(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Mark each entry with its `kind`, and any battle's `battle_number` and `battle_cycle`."""
    battle = Battle.objects.filter(pk=OuterRef("source"))
    posted_before = Entry.objects.filter(
        crew=OuterRef("crew"),
        source=OuterRef("source"),
        purpose=OuterRef("purpose"),
        revision__lt=OuterRef("revision"),
    )
    return entries.annotate(
        battle_number=Subquery(battle.values("number")),
        battle_cycle=Subquery(battle.values("cycle_number")),
        kind=Case(
            When(UNDOING | Exists(posted_before), then=Value(Kind.CORRECTION.value)),
            When(DEALING, then=Value(Kind.DEAL.value)),
            When(Exists(battle), then=Value(Kind.BATTLE.value)),
            When(purpose__in=[Sequence.Kind.FOUNDING, OPENING], then=Value(Kind.FOUNDING.value)),
            When(
                Exists(Sequence.objects.filter(pk=OuterRef("source"))), then=Value(Kind.CYCLE.value)
            ),
            default=Value(Kind.ADJUSTMENT.value),
        ),
    )
