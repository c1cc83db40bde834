"""The house rule that a challenge is for a neighbouring region."""

from collections.abc import Collection
from functools import cache
from uuid import UUID

from campaigns.models import Campaign
from campaigns.play.battles.claims import claims_in
from campaigns.play.map.layout import regions_of
from rosters.models import Crew, Holding
from rosters.snapshots import holding_value, snapshot
from rules.engine.facts import StakeFacts
from rules.site.sites import rings


def out_of_reach(campaign: Campaign, challenger: Crew, phase: str) -> dict[UUID, str]:
    """Why not, by the holding's id.

    If the game's own rules leave nothing next door, the reach grows until it takes something in.
    """
    rules = campaign.game.stakes
    if not (rules and campaign.stakes_adjoin):
        return {}
    regions = regions_of(campaign)
    holdings = {region.key: region.holding for region in regions if region.holding}
    rivals = {crew.pk: crew for crew in campaign.crews.active().exclude(pk=challenger.pk)}
    promised, as_it_is = claims_in(campaign), cache(snapshot)
    is_any_free = any(not (each.holder_id or each.pk in promised) for each in holdings.values())

    def is_open(holding: Holding) -> bool:
        stake = StakeFacts(holding_value(holding), str(holding.holder_id or "") or None)
        against: Collection[Crew] = [
            r for r in rivals.values() if holding.holder_id in (None, r.pk)
        ]
        return not (holding.fixed or holding.pk in promised) and any(
            not rules.barred(stake, phase, [as_it_is(challenger), as_it_is(rival)], is_any_free)
            for rival in against
        )

    within = {key for key, each in holdings.items() if each.holder_id == challenger.pk}
    for steps, ring in enumerate(rings({r.key: r.neighbours for r in regions}, within), start=1):
        within = within | ring
        if any(is_open(holdings[key]) for key in ring):
            where = "next to" if steps == 1 else f"within {steps} regions of"
            why = f"{challenger.name} may challenge only for what lies {where} their own ground"
            return {each.pk: why for key, each in holdings.items() if key not in within}
    return {}
