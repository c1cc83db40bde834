"""The sample campaign."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.setup.serializers import CampaignSerializer
from campaigns.core.access import Need, actor_in, signed_in
from campaigns.core.api.games import GameField
from campaigns.core.api.inputs import Body, body
from campaigns.site.simulation.sample import sample_campaign


class SampleBody(Body):
    game = GameField()


@extend_schema(request=SampleBody, responses=CampaignSerializer, tags=["setup"])
def open_sample(request: Request) -> Response:
    """Your own mid-season campaign to look around, made the first time that you ask."""
    user = signed_in(request.user)
    campaign = sample_campaign(user, body(SampleBody, request)["game"])
    return Response(CampaignSerializer(actor_in(user, campaign.pk, Need.VIEW)).data)
