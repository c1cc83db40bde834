"""Creating a campaign, and changing its settings."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from django.db import transaction

from accounts.models import User
from campaigns.core.access import Actor
from campaigns.core.feed import announce, tell_everyone
from campaigns.core.locking import locked
from campaigns.models import Campaign, HouseRules, Role
from campaigns.play.cycles import timetable
from rulebooks.models import store
from rules.engine.game import AnyGame
from rules.engine.refusal import Refusal
from web.names import is_among


@dataclass(frozen=True)
class Settings:
    """With no `cycle_days` the arbitrator ends each cycle; with no `grace_days`, closes it too."""

    name: str
    time_zone: str = "UTC"
    is_public: bool = False
    cycle_days: int | None = None
    grace_days: int | None = None


@transaction.atomic
def create_campaign(
    user: User,
    game: AnyGame,
    settings: Settings,
    *,
    house_rules: Mapping[str, Any] | None = None,
    is_sample: bool = False,
    first_cycle: int = 1,
) -> Actor:
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    if is_among(
        settings.name,
        Campaign.objects.filter(creator=user, is_workshop=False).values_list("name", flat=True),
    ):
        raise Refusal(f"You already have a campaign called {settings.name}.", field="name")
    campaign = Campaign.objects.create(
        game_key=game.key,
        creator=user,
        house_rules=HouseRules.objects.create(
            rulebook_id=store(game.key, game.version), overlay=dict(house_rules or {}), by=user
        ),
        is_sample=is_sample,
        **asdict(settings),
    )
    campaign.members.create(user=user, role=Role.ARBITRATOR)
    campaign.invites.create(role=Role.PLAYER)
    for known in game.specials.scenarios(campaign.rulebook) if game.specials else ():
        campaign.proposals.create(name=known.name, kind=known.kind, text=known.text)
    timetable.begin_season(campaign, first_cycle)
    return Actor(campaign, user, Role.ARBITRATOR)


def change_settings(actor: Actor, settings: Settings) -> None:
    campaign = actor.campaign
    with locked(campaign):
        changed = {k: v for k, v in asdict(settings).items() if getattr(campaign, k) != v}
        for name, value in changed.items():
            setattr(campaign, name, value)
        campaign.save()
        if not changed:
            return
        news = f"{actor.name} changed the settings: {'; '.join(_in_words(settings, changed))}."
        if "is_public" in changed:
            tell_everyone(campaign, news, campaign.get_absolute_url(), by=actor.user)
        else:
            announce(campaign, news, by=actor.user)


def _in_words(settings: Settings, names: Iterable[str]) -> list[str]:
    seen_by = "anyone with the link" if settings.is_public else "members only"
    words = {
        "name": f"the campaign is called {settings.name}",
        "time_zone": f"its time zone is {settings.time_zone}",
        "is_public": f"it can be seen by {seen_by}",
        "cycle_days": f"days in a cycle, {settings.cycle_days or 'no limit'}",
        "grace_days": f"days to finish a cycle, {settings.grace_days or 'no limit'}",
    }
    return [words[name] for name in names]
