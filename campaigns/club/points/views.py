from typing import Any
from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.club.points import services
from campaigns.core.access import Need, actor_in, row_for
from campaigns.core.forms import OnceForm, ReasonForm
from campaigns.core.pages import page, refusals_on
from campaigns.models import Campaign, Points
from campaigns.play.standings.measures import LONGEST_OWN_COLUMN
from web.limits import limits_of
from web.names import Alphabetical

A_PAGE = 30


class ColumnForm(forms.Form):
    name = forms.CharField(label="A new column", max_length=LONGEST_OWN_COLUMN)


class AwardForm(OnceForm, ReasonForm):
    amount = forms.IntegerField(
        label="Points", help_text="Negative to take some off.", **limits_of(Points, "amount")
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.fields["column"] = forms.ChoiceField(choices=sorted(campaign.own_columns.items()))
        self.fields["crews"] = forms.ModelMultipleChoiceField(
            campaign.crews.competing().order_by(Alphabetical("name")),
            label="To",
            widget=forms.CheckboxSelectMultiple,
        )
        self.order_fields(["column", "crews", "amount"])


@require_safe
def point_list(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.VIEW)
    awarded = Paginator(actor.campaign.points.select_related("crew"), A_PAGE)
    context = {"listing": awarded.get_page(request.GET.get("page"))}
    return page(request, actor, "campaigns/club/points/list.html", context)


def columns(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form, key = ColumnForm(request.POST or None), request.POST.get("column", "")
    if "remove" in request.POST:
        services.remove_column(actor, key)
        return redirect("own_columns", campaign_id)
    if form.is_valid():
        with refusals_on(form):
            if key:
                services.rename_column(actor, key, form.cleaned_data["name"])
            else:
                services.add_column(actor, form.cleaned_data["name"])
            return redirect("points", campaign_id)
    context = {"form": form, "columns": sorted(actor.campaign.own_columns.items())}
    return page(request, actor, "campaigns/club/points/columns.html", context)


def award(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    actor = actor_in(request.user, campaign_id, Need.ARBITRATE)
    form = AwardForm(request.POST or None, actor.campaign)
    if form.is_valid():
        with refusals_on(form):
            services.award(actor, services.Award(**form.given()))
            return redirect("points", campaign_id)
    return page(request, actor, "campaigns/club/points/award.html", {"form": form})


@require_POST
def take_back(request: HttpRequest, points_id: UUID) -> HttpResponse:
    actor, points = row_for(request.user, Points, points_id, Need.ARBITRATE)
    services.take_back(actor, points)
    return redirect("points", actor.campaign.pk)
