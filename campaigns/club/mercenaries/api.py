"""Mercenaries."""

from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.club.mercenaries import services
from campaigns.club.mercenaries.services import MOST_CREDITS
from campaigns.core.access import Need, crew_for
from campaigns.core.api.inputs import (
    Body,
    OneLine,
    ShortList,
    body,
    once_field,
)
from campaigns.core.api.outputs import Shape
from rules.engine.listings import LONGEST_NAME, MOST_ON_A_MODEL


def _names() -> ShortList:
    return ShortList(
        child=OneLine(max_length=LONGEST_NAME), max_length=MOST_ON_A_MODEL, default=list
    )


class MercenaryBody(Body):
    id = once_field()
    name = OneLine(max_length=LONGEST_NAME)
    profile = OneLine(
        max_length=120, default="", help_text="One from the catalogue, or `custom:` and a rank."
    )
    fee = serializers.IntegerField(min_value=0, max_value=MOST_CREDITS, default=0)
    value = serializers.IntegerField(min_value=0, max_value=MOST_CREDITS, required=False)
    gear = _names()
    skills = _names()
    stats = serializers.DictField(
        child=serializers.IntegerField(min_value=0, max_value=99), default=dict
    )


class HiredSerializer(Shape):
    warnings = serializers.ListField(child=serializers.CharField(), help_text="What was assumed.")


@extend_schema(request=MercenaryBody, responses={201: HiredSerializer})
def hire_mercenary(request: Request, crew_id: UUID) -> Response:
    """Add a fighter who leaves, with their gear, once the crew has written up its next battle."""
    actor, crew = crew_for(request.user, crew_id, Need.ARBITRATE)
    warnings = services.hire(actor, crew, services.Mercenary(**body(MercenaryBody, request)))
    return Response(HiredSerializer({"warnings": warnings}).data, status=201)
