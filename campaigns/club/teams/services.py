"""Teams, which share a row in the standings and are kept apart on club nights."""

from collections.abc import Collection

from django.urls import reverse

from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed, tell_owners
from campaigns.core.locking import locked
from campaigns.models import Team
from rosters.models import Crew
from rules.engine.refusal import Refusal
from web.names import alphabetical, in_a_list, is_among

MOST_TEAMS = 50


def save(actor: Actor, name: str, crews: Collection[Crew], team: Team | None = None) -> Team:
    """Form a team, or change one. A crew that was in another leaves it."""
    campaign = actor.campaign
    with locked(campaign, *filter(None, [team])):
        others = campaign.teams.exclude(pk=team.pk if team else 0)
        if is_among(name, others.values_list("name", flat=True)):
            raise Refusal(f"There is already a team called {name}.", field="name")
        if others.count() >= MOST_TEAMS:
            raise Refusal(f"A campaign has at most {MOST_TEAMS} teams.")
        if not crews or any(crew.is_non_player for crew in crews):
            raise Refusal(
                f"Choose some of the players’ {campaign.game.words.crews}.", field="crews"
            )
        if team and (team.name, set(team.crews.all())) == (name, set(crews)):
            return team
        verb, team = "changed" if team else "formed", team or Team(campaign=campaign)
        team.name = name
        team.save()
        team.crews.set(crews)
        members = in_a_list(sorted((crew.name for crew in crews), key=alphabetical))
        news = announce_deed(actor, f"{verb} the team {name}: {members}.")
        tell_owners(actor, crews, news, reverse("standings", args=[campaign.pk]))
        return team


def disband(actor: Actor, team: Team) -> None:
    with locked(actor.campaign, team):
        announce_deed(actor, f"disbanded the team {team.name}.")
        team.delete()
