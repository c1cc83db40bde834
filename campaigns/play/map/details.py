"""What there is to say of one region, and whether it can be challenged for."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse

from campaigns.core.access import Actor
from campaigns.play.battles import claims, stakes, timing
from campaigns.play.crews.holdings import kinds
from campaigns.play.map.reach import out_of_reach
from campaigns.play.map.selectors import Plot
from rosters.models import Crew
from rosters.snapshots import snapshot


@dataclass(frozen=True)
class Offer:
    """The address of a challenge, or else why there can be none."""

    url: str = ""
    why_not: str = ""


def rule_of(plot: Plot) -> str:
    campaign, holding = plot.region.campaign, plot.region.holding
    if not (campaign.game.stakes and holding):
        return ""
    described = campaign.game.stakes.described(holding.name, campaign.rulebook)
    return described or kinds(campaign).get(holding.name, "")


def claim_on(plot: Plot) -> claims.Claim | None:
    holding = plot.region.holding
    if not (holding and plot.is_staked):
        return None
    return claims.claims_in(plot.region.campaign).get(holding.pk) or holding.battles.first()


def offer_for(actor: Actor, plot: Plot) -> Offer:
    """For the user's own crew. An arbitrator who has none picks one on the form."""
    campaign, holding = actor.campaign, plot.region.holding
    own = campaign.crews.active().filter(owner=actor.user).first() if actor.plays else None
    if campaign.finished_at or not (own or actor.arbitrates) or (own and plot.holder == own):
        return Offer()
    if holding and holding.fixed:
        return Offer(why_not=f"A {holding.name} never changes hands")
    if why_not := _why_not(plot, own):
        return Offer(why_not=why_not)
    picked = {"challenger": own, "challenged": plot.holder, "stake": holding}
    asked = urlencode({name: each.pk for name, each in picked.items() if each})
    return Offer(f"{reverse('issue_challenge', args=[campaign.pk])}?{asked}")


def _why_not(plot: Plot, own: Crew | None) -> str:
    campaign, holding = plot.region.campaign, plot.region.holding
    if not holding:
        return ""
    promised, phase = claims.claims_in(campaign), timing.phase_for(campaign, [])
    if holding.pk in promised:
        return claims.why_reserved(holding, promised[holding.pk])
    if not own or phase is None:
        return ""
    if too_far := out_of_reach(campaign, own, phase).get(holding.pk):
        return too_far
    rivals = [plot.holder] if plot.holder else campaign.crews.active().exclude(pk=own.pk)
    mine, why = snapshot(own), ""
    for rival in rivals:
        barred = stakes.barred(campaign, [holding], phase, [mine, snapshot(rival)], promised)
        if not (why := barred.get(holding, "")):
            break
    return why
