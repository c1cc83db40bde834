"""A whole campaign, out and in."""

import json
from typing import Any
from uuid import UUID

from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.setup.serializers import CampaignSerializer
from campaigns.core.access import Need, actor_in, signed_in
from campaigns.transfer.exports import limits, reading, restoring, writing
from campaigns.transfer.exports.format import CampaignFile
from campaigns.transfer.exports.forms import NameForm
from rules.engine.refusal import Refusal


class CampaignFileSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    """Keeps the file's shapes inside its own schema, since several share a name with the API's."""

    target_class = CampaignFile
    priority = 1

    def get_name(self, *_: Any, **__: Any) -> str:
        return "CampaignFile"

    def map_serializer(self, *_: Any, **__: Any) -> dict[str, Any]:
        inside = "#/components/schemas/CampaignFile/$defs/{model}"
        return CampaignFile.model_json_schema(ref_template=inside)


@extend_schema(responses=CampaignFile)
def export_campaign(request: Request, campaign_id: UUID) -> Response:
    """The whole campaign, for its members only."""
    campaign = actor_in(request.user, campaign_id, Need.MEMBER).campaign
    writing.EXPORTS.spend(request)
    return Response(json.loads(writing.export_campaign(campaign)))


@extend_schema(
    request=CampaignFile,
    parameters=[OpenApiParameter("name", description="A new name for the campaign.")],
    responses={201: CampaignSerializer},
)
def import_campaign(request: Request) -> Response:
    """Make a private campaign from an export, as its arbitrator.

    The body is the file as it was exported. Its players become guests, to be claimed.
    """
    user, form = signed_in(request.user), NameForm(request.query_params)
    if not form.is_valid():
        raise Refusal(str(form.errors["name"][0]), field="name")
    file = reading.read(request.stream.read(limits.MOST_BYTES + 1) if request.stream else b"")
    restoring.IMPORTS.spend(request)
    campaign = restoring.restore(user, file, form.cleaned_data["name"])
    return Response(CampaignSerializer(actor_in(user, campaign.pk, Need.OWN)).data, status=201)
