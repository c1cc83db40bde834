"""A report's part in a bounty: approval pays it, and a changed result may free it."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from campaigns.core.access import Actor
from campaigns.core.feed import announce
from campaigns.core.notices.outbox import Topic, broadcast, notify
from campaigns.models import Battle, Bounty, Side
from rosters import ledger
from rosters.models import Crew
from rules.engine.changes import Adjust
from rules.engine.facts import Result
from web.prepared import prepared

PAYMENT = "bounty "


def why_not_earned(bounty: Bounty, crew: Crew, sides: Sequence[Side]) -> str:
    """Whether a fighter's was earned is left to the arbitrator, who is told if it looks wrong."""
    results = {side.crew_id: side.result for side in sides}
    own, theirs = results.get(crew.pk), results.get(bounty.target_id)
    if not own or not theirs or crew.pk == bounty.target_id or own == theirs == Result.WON:
        return f"{crew.name} did not fight against {bounty.target.name} here."
    if not bounty.fighter_id and (own, theirs) != (Result.WON, Result.LOST):
        return f"{crew.name} did not beat {bounty.target.name}."
    return ""


def no_longer_earned(battle: Battle, sides: Sequence[Side]) -> list[Bounty]:
    claimed = battle.bounties.select_related("claimant", "target", "payment")
    return [b for b in claimed if b.claimant and why_not_earned(b, b.claimant, sides)]


def release(bounties: Iterable[Bounty]) -> None:
    """Open them to claims again. Any payment must have been taken back."""
    freed = Bounty.objects.filter(pk__in=[bounty.pk for bounty in bounties])
    freed.update(battle=None, claimant=None, payment=None)


def pay(actor: Actor, battle: Battle) -> None:
    """Under the battle's id, so that voiding the report takes the payment back."""
    campaign = actor.campaign
    for bounty in _unpaid(battle):
        crew, url = campaign.crews.get(pk=str(bounty.claimant_id)), battle.get_absolute_url()
        paid = [Adjust(str(crew.pk), bounty.counter, bounty.amount, "Bounty")]
        key = ledger.Key(battle.pk, f"{PAYMENT}{crew.version}")
        bounty.payment = ledger.post(crew, paid, key, by=actor.user, reason=f"Bounty: {bounty}")
        bounty.save(update_fields=["payment"])
        news = f"{crew.name} collected a bounty: {bounty}."
        announce(campaign, news, crew=crew, battle=battle)
        notify(campaign, [crew.owner_id], news, url)
        broadcast(campaign, Topic.RESULTS, news, url)


@prepared
def _unpaid(battle: Battle) -> QuerySet[Bounty]:
    return Bounty.objects.filter(battle=battle, payment=None).select_related("target", "fighter")
