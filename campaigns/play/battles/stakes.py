"""What may be staked, and moving the stake once a result is agreed."""

from collections.abc import Collection, Iterable, Sequence
from uuid import UUID

from campaigns.core.access import Actor
from campaigns.models import Battle, Campaign, Challenge, LiveBattle, Side
from campaigns.play.battles import claims
from campaigns.play.crews.holdings import transfer
from campaigns.sequences.playthroughs import battle_facts
from rosters import ledger
from rosters.models import Crew, Holding
from rosters.snapshots import holding_value
from rules.engine import crew as values
from rules.engine.facts import StakeFacts
from rules.engine.refusal import Conflict, Refusal

MOVED, GIVEN_BACK = "stake", "stake given back"


def check(
    actor: Actor, stake: Holding, phase: str, sides: Sequence[values.Crew], waiver: str = ""
) -> str:
    """Refuse a stake, unless an arbitrator gives a `waiver`. Returns a line for the log if so."""
    campaign, crew_ids = actor.campaign, {crew.id for crew in sides}
    if campaign.game.stakes is None or stake.campaign_id != campaign.pk or stake.fixed:
        raise Refusal("That cannot be staked.", field="stake")
    _check_is_held_among(stake, crew_ids)
    promised = claims.claims_in(campaign)
    check_unreserved(stake, promised.get(stake.pk), crew_ids)
    rule = barred(campaign, [stake], phase, sides, promised).get(stake, "")
    return waive(actor, rule, waiver, "stake")


def is_reserved(claim: claims.Claim | None, crew_ids: Collection[str]) -> bool:
    """Whether a claim keeps these crews from a stake, as any but their own arrangement does."""
    if isinstance(claim, Challenge | LiveBattle):
        return not all(str(crew.pk) in crew_ids for crew in claim.crews)
    return claim is not None


def check_unreserved(stake: Holding, claim: claims.Claim | None, crew_ids: Collection[str]) -> None:
    if claim and is_reserved(claim, crew_ids):
        raise Refusal(f"{claims.why_reserved(stake, claim)}. Pick another.", field="stake")


def check_still_there(battle: Battle) -> None:
    """Stop a report from going on while it promises a stake that it can no longer give."""
    if battle.stake and claims.has_slipped_away(battle) and claims.is_promised(battle):
        raise Conflict(
            f"The {battle.stake} has gone to {battle.stake.holder or 'the pool'} since "
            f"{str(battle).lower()} was reported. Edit its result, and pick the stake again."
        )


def claim_again(battle: Battle, sides: Sequence[Side]) -> None:
    """An edited result that is to move its stake must find it free, and still to be had."""
    stake, crew_ids = battle.stake, {str(side.crew_id) for side in sides}
    if stake is None or not rightful_taker(battle, sides):
        return
    _check_is_held_among(stake, crew_ids)
    if (claim := claims.claims_in(battle.campaign).get(stake.pk)) != battle:
        check_unreserved(stake, claim, crew_ids)
    battle.stake_holder_id = stake.holder_id


def _check_is_held_among(stake: Holding, crew_ids: Collection[str]) -> None:
    if stake.holder_id and str(stake.holder_id) not in crew_ids:
        raise Refusal(f"{stake.holder} hold the {stake}, and did not fight.", field="stake")


def waive(actor: Actor, rule: str, waiver: str, field: str) -> str:
    if rule and not (waiver and actor.arbitrates):
        raise Refusal(f"{rule}.", field=field)
    return f"Waived “{rule}”: {waiver}" if rule else ""


def barred(
    campaign: Campaign,
    holdings: Iterable[Holding],
    phase: str,
    sides: Sequence[values.Crew],
    promised: Collection[UUID],
) -> dict[Holding, str]:
    """Those of `holdings` that the game's rules do not let these sides stake, and why.

    What is `promised` is no longer unclaimed, and was judged when it was promised.
    """
    assert campaign.game.stakes is not None
    any_unclaimed = campaign.holdings.filter(holder=None).exclude(pk__in=list(promised)).exists()
    reasons = {}
    for holding in (each for each in holdings if each.pk not in promised):
        stake = StakeFacts(holding_value(holding), str(holding.holder_id or "") or None)
        if reason := campaign.game.stakes.barred(stake, phase, sides, any_unclaimed):
            reasons[holding] = reason
    return reasons


def rightful_taker(battle: Battle, sides: Sequence[Side]) -> Crew | None:
    taker = battle_facts(battle, sides, sides[0].crew_id).stake_taker
    return next((side.crew for side in sides if taker and str(side.crew_id) == taker.id), None)


def move(actor: Actor, battle: Battle, sides: Sequence[Side]) -> None:
    """Give the stake to the winner, if all agree and it is still where it was fought over."""
    if not battle.stake or battle.stake_taker_id or not all(side.confirmed for side in sides):
        return
    taker = rightful_taker(battle, sides)
    if taker and not claims.has_slipped_away(battle):
        key = ledger.Key(battle.pk, MOVED, battle.revision)
        transfer(battle.stake, taker, key, by=actor.user, reason=f"{battle}: the stake")
        battle.stake_taker = taker


def moved_on(battle: Battle) -> list[str]:
    """The conflict, if a stake that this battle moved has since been moved or promised again."""
    stake = battle.stake
    if not stake or not battle.stake_taker_id:
        return []
    later = stake.battles.filter(number__gt=battle.number, stake_taker__isnull=False)
    if stake.holder_id != battle.stake_taker_id or later.exists():
        return [f"The {stake} has changed hands since, and is with {stake.holder or 'nobody'}."]
    claim = claims.claims_in(battle.campaign).get(stake.pk)
    return [f"{claims.why_reserved(stake, claim)}."] if claim else []


def give_back(actor: Actor, battle: Battle) -> None:
    if battle.stake and battle.stake_taker_id:
        key = ledger.Key(battle.pk, GIVEN_BACK, battle.revision)
        reason = f"{battle}: the stake goes back"
        transfer(battle.stake, battle.stake_holder, key, by=actor.user, reason=reason)
        battle.stake_taker = None
