from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.club.teams import services
from campaigns.core.access import Actor, Need, actor_in, row_for
from campaigns.core.pages import page, refusals_on
from campaigns.models import Campaign, Team
from web.limits import limits_of
from web.names import Alphabetical


class TeamForm(forms.Form):
    name = forms.CharField(label="Team name", **limits_of(Team, "name"))

    def __init__(self, data: Any, campaign: Campaign, team: Team | None) -> None:
        super().__init__(
            data, initial={"name": team.name, "crews": team.crews.all()} if team else {}
        )
        crews = campaign.crews.entered() | campaign.crews.filter(team=team or 0)
        self.fields["crews"] = forms.ModelMultipleChoiceField(
            crews.order_by(Alphabetical("name")),
            label="Members",
            widget=forms.CheckboxSelectMultiple,
        )


def teams(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return _edit(request, actor_in(request.user, campaign_id, Need.ARBITRATE), None)


def team_page(request: HttpRequest, team_id: int) -> HttpResponse:
    actor, team = row_for(request.user, Team, team_id, Need.ARBITRATE)
    if "disband" in request.POST:
        services.disband(actor, team)
        return redirect("teams", actor.campaign.pk)
    return _edit(request, actor, team)


def _edit(request: HttpRequest, actor: Actor, team: Team | None) -> HttpResponse:
    form = TeamForm(request.POST or None, actor.campaign, team)
    if form.is_valid():
        with refusals_on(form):
            services.save(actor, team=team, **form.cleaned_data)
            return redirect("teams", actor.campaign.pk)
    context = {"form": form, "team": team, "teams": actor.campaign.teams.prefetch_related("crews")}
    return page(request, actor, "campaigns/club/teams/teams.html", context)
