"""The pool of holdings, and moving one from crew to crew."""

from collections.abc import Iterable, Mapping
from random import Random
from uuid import UUID, uuid4

from accounts.models import User
from campaigns.core.access import Actor
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.core.receipts import Once
from campaigns.models import Campaign
from campaigns.play.battles import claims
from rosters import ledger
from rosters.models import Crew, Holding
from rosters.snapshots import holding_value
from rosters.titles import name_holdings
from rules.engine.changes import Add, Remove
from rules.engine.refusal import Conflict, Refusal


def kinds(campaign: Campaign) -> Mapping[str, str]:
    """Each kind of holding that can be fought over, with what it is worth."""
    stakes = campaign.game.stakes
    return stakes.kinds(campaign.rulebook) if stakes else {}


def stock_pool(campaign: Campaign, chance: Random) -> None:
    """Add one crew's share to the contested pool."""
    if stakes := campaign.game.stakes:
        pool(campaign, stakes.pool_per_crew(campaign.rulebook, chance))


def pool(campaign: Campaign, kinds: Iterable[str]) -> None:
    Holding.objects.bulk_create(Holding(campaign=campaign, name=name) for name in kinds)
    name_holdings(campaign)


def transfer(
    holding: Holding, to: Crew | None, key: ledger.Key, *, by: User | None, reason: str
) -> None:
    """Move a holding, with an entry for each crew concerned. The caller holds the lock."""
    claims.tell_of_move(holding, to, cause=key.source)
    value = holding_value(holding)
    if holding.holder:
        ledger.post(holding.holder, [Remove(value)], key, by=by, reason=reason)
    if to:
        ledger.post(to, [Add(value)], key, by=by, reason=reason)
    holding.holder = to


def add_to_pool(actor: Actor, name: str, holding_id: UUID) -> Holding:
    """`holding_id` comes with the request, so that sending it twice adds one holding."""
    campaign, word = actor.campaign, actor.campaign.game.words.holding
    once = Once(campaign, holding_id, "holding", name)
    with locked(campaign):
        if once.made_before():
            if holding := campaign.holdings.filter(pk=holding_id).first():
                return holding
            raise Conflict(f"That {name} was added, and has since been taken out of the pool.")
        once.check_unused(Holding.objects.all())
        if name not in kinds(campaign):
            raise Refusal(f"There is no {word} called {name}.", field="name")
        once.record(holding_id)
        announce(campaign, f"{actor.name} added the {name} to the pool.", by=actor.user)
        campaign.holdings.create(pk=holding_id, name=name)
        name_holdings(campaign)
        return campaign.holdings.get(pk=holding_id)


def remove_from_pool(actor: Actor, holding: Holding) -> None:
    with locked(actor.campaign, holding):
        if holding.holder_id or holding.battles.exists():
            raise Conflict(f"The {holding} is held or has been fought over, so it stays.")
        check_unpromised(holding)
        announce(actor.campaign, f"{actor.name} took the {holding} out of the pool.", by=actor.user)
        holding.delete()


def assign(actor: Actor, holding: Holding, to: Crew | None, reason: str) -> None:
    """Give a holding to a crew by hand, or with no crew return it to the pool."""
    with locked(actor.campaign, holding, *filter(None, [to])):
        if holding.fixed:
            raise Refusal(f"A {holding.name} never changes hands.")
        if to and (to.campaign_id != actor.campaign.pk or not to.is_active):
            raise Refusal("That is not an active crew of this campaign.", field="crew")
        if holding.holder == to:
            return
        check_unpromised(holding)
        key = ledger.Key(uuid4(), "assignment")
        transfer(holding, to, key, by=actor.user, reason=f"Reassigned by hand: {reason}")
        where = to.name if to else "the pool"
        announce(
            actor.campaign,
            f"{actor.name} gave the {holding} to {where} ({reason})",
            crew=to,
            by=actor.user,
        )


def check_unpromised(holding: Holding) -> None:
    if claim := claims.claims_in(holding.campaign).get(holding.pk):
        raise Conflict(f"{claims.why_reserved(holding, claim)}. Settle or withdraw that first.")
