"""Moving a campaign on to the rulebook that the site ships. Nothing moves until it is asked to."""

import logging
from dataclasses import dataclass

from django.urls import reverse

from campaigns.club.house_rules.services import check_fits, check_version, follow
from campaigns.core.access import Actor, job_actor
from campaigns.core.feed import tell_everyone, tell_officials
from campaigns.core.locking import locked
from campaigns.core.rule_versions import store_rules
from campaigns.models import Campaign
from rulebooks.models import store
from rules.engine.game import AnyGame
from rules.engine.refusal import Conflict, Refusal
from rules.engine.rulebook import Rulebook
from rules.games import all_games
from rules.site.book_differences import book_differences
from rules.site.carrying import Carried, carried
from rules.site.rule_differences import RuleDifference

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Offer:
    """`differences` are between the two books. An `obstacle` must be cleared before adopting."""

    version: int
    in_use: str
    shipped: str
    differences: list[RuleDifference]
    house_rules: list[RuleDifference]
    obstacle: str = ""

    @property
    def is_newer(self) -> bool:
        return self.in_use != self.shipped


def is_behind(campaign: Campaign) -> bool:
    return campaign.game.version != campaign.game.shipped


def offer_to(campaign: Campaign) -> Offer:
    rules, new = campaign.house_rules, all_games()[campaign.game_key]
    digests = (rules.version, rules.rulebook_id, new.shipped.digest)
    differences = book_differences(new, campaign.game.rulebook(), new.rulebook())
    try:
        notes = _carried(campaign, new).notes if is_behind(campaign) else []
    except Refusal as refusal:
        return Offer(*digests, differences, [], refusal.message)
    return Offer(*digests, differences, notes)


def adopt(actor: Actor, version: int, shipped: str) -> None:
    """`version` and `shipped` are those of the offer that was read."""
    campaign, new = actor.campaign, all_games()[actor.campaign.game_key]
    with locked(campaign):
        if shipped != new.shipped.digest:
            raise Conflict("The rulebook has been updated again. Please look again.")
        if not is_behind(campaign):
            return
        check_version(campaign, version)
        old, rules = campaign.rulebook, _carried(campaign, new)
        store_rules(actor, rules.overlay, store(new.key, new.shipped))
        follow(campaign, old, rules.book)
        news = f"{actor.name} adopted the updated rulebook. It applies to sequences begun from now."
        tell_everyone(
            campaign, news, reverse("rule_differences", args=[campaign.pk]), by=actor.user
        )


def tell_of_newer() -> None:
    """Once for each version. A fault in one campaign is logged, and holds up no other."""
    running = Campaign.objects.filter(finished_at=None, is_sample=False, importing_since=None)
    for key, game in all_games().items():
        digest = game.shipped.digest
        behind = running.filter(game_key=key).exclude(house_rules__rulebook=digest)
        for campaign in behind.exclude(told_of_rulebook=digest):
            try:
                _tell(campaign, digest)
            except Exception:
                logger.exception("%s was not told of a newer rulebook.", campaign)


def _tell(campaign: Campaign, digest: str) -> None:
    with locked(campaign):
        if is_behind(campaign) and campaign.told_of_rulebook != digest:
            campaign.told_of_rulebook = digest
            campaign.save(update_fields=["told_of_rulebook"])
            news = f"The {campaign.game.name} rulebook has been updated. Nothing changes for you"
            url = reverse("rulebook", args=[campaign.pk])
            tell_officials(job_actor(campaign), f"{news} until you adopt it.", url)


def _carried(campaign: Campaign, new: AnyGame) -> Carried:
    rules = carried(campaign.house_rules.overlay, campaign.game, new)
    _check_factions(campaign, new, rules.book)
    check_fits(campaign, new, rules.book)
    return rules


def _check_factions(campaign: Campaign, new: AnyGame, book: Rulebook) -> None:
    known = [option.key for option in new.factions(book)]
    if crew := campaign.crews.exclude(faction__in=known).order_by("created_at").first():
        raise Refusal(f"It has no {crew.faction}, the {new.words.faction} of {crew.name}.")
