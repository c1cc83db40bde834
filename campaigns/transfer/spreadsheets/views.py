from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.core.access import Need, actor_in
from campaigns.models import Campaign
from campaigns.transfer.exports.downloads import download
from campaigns.transfer.spreadsheets import sheets
from campaigns.transfer.spreadsheets.cells import as_csv


@require_safe
def standings(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return _sheet(request, campaign, "standings", sheets.standings(campaign))


@require_safe
def battles(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return _sheet(request, campaign, "battles", sheets.battles(campaign))


@require_safe
def rosters(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign = actor_in(request.user, campaign_id, Need.VIEW).campaign
    return _sheet(request, campaign, "rosters", sheets.rosters(campaign))


def _sheet(request: HttpRequest, campaign: Campaign, name: str, rows: sheets.Rows) -> HttpResponse:
    separator = ";" if request.GET.get("separator") == "semicolon" else ","
    return download(campaign, f"-{name}.csv", as_csv(rows, separator), "text/csv; charset=utf-8")
