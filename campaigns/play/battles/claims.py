"""Which holdings are spoken for: promised to a challenge, a live battle or a report's winner."""

from uuid import UUID

from campaigns.core.notices.outbox import notify
from campaigns.models import Battle, Campaign, Challenge, LiveBattle
from rosters.models import Crew, Holding
from rules.engine.facts import Result

Claim = Battle | Challenge | LiveBattle


def claims_in(campaign: Campaign) -> dict[UUID, Claim]:
    """By the holding's id. A claim lapses if the holding leaves those who were to fight for it."""
    challenges = campaign.challenges.filter(status__in=Challenge.OPEN, stake__isnull=False)
    reports = campaign.battles.filter(
        stake__isnull=False, stake_taker=None, sides__confirmed=False
    ).exclude(status__in=Battle.SETTLED)
    claims: dict[UUID, Claim] = {}
    for live in campaign.live_battles.open().exclude(stake=None).select_related("stake__holder"):
        if live.stake and live.stake.holder in (None, *live.crews):
            claims[live.stake.pk] = live
    for challenge in challenges.select_related("challenger", "challenged", "stake"):
        if challenge.stake and challenge.stake.holder_id in (None, challenge.challenged_id):
            claims[challenge.stake.pk] = challenge
    for battle in reports.distinct().select_related("stake").prefetch_related("sides"):
        if battle.stake and is_promised(battle) and not has_slipped_away(battle):
            claims[battle.stake.pk] = battle
    return claims


def is_promised(battle: Battle) -> bool:
    """Whether a report's stake is to change hands as soon as every side has confirmed."""
    if not battle.stake_id or battle.stake_taker_id or battle.stake_stays or battle.is_settled:
        return False
    sides = battle.sides.all()
    winners = [side.crew_id for side in sides if side.result == Result.WON]
    winner = winners[0] if len(winners) == 1 else battle.stake_winner_id
    return winner not in (None, battle.stake_holder_id) and not all(s.confirmed for s in sides)


def has_slipped_away(battle: Battle) -> bool:
    return bool(battle.stake and battle.stake.holder_id != battle.stake_holder_id)


def why_reserved(holding: Holding, claim: Claim) -> str:
    if isinstance(claim, Challenge):
        return f"The {holding} is spoken for: {claim.challenger} challenge {claim.challenged}"
    if isinstance(claim, LiveBattle):
        return f"The {holding} is being fought for: {claim}"
    return f"The {holding} is spoken for: it was won in {str(claim).lower()}"


def tell_of_move(holding: Holding, to: Crew | None, cause: UUID) -> None:
    """Warn those who were promised a holding that something else is about to move."""
    campaign = holding.campaign
    claim = claims_in(campaign).get(holding.pk)
    if claim is None or claim.pk == cause:
        return
    news = f"The {holding} has gone to {to or 'the pool'}"
    if isinstance(claim, Challenge):
        owners = [crew.owner_id for crew in claim.crews]
        news += f", and is the stake of the challenge of {claim.challenger}."
    elif isinstance(claim, LiveBattle):
        owners = [crew.owner_id for crew in claim.crews]
        news += ". Pick the stake again as you finish."
    else:
        owners = list(claim.sides.values_list("crew__owner", flat=True))
        news += f". Edit the result of {str(claim).lower()}, and pick its stake again."
    notify(campaign, owners, news, claim.get_absolute_url())
