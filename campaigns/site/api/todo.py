"""What needs the token's owner now."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaigns.core.access import actors_for, signed_in
from campaigns.core.api.outputs import Shape
from campaigns.core.api.pagination import lists, page
from campaigns.site.todo import everything_for


class TodoSerializer(Shape):
    campaign = serializers.UUIDField(source="campaign.pk")
    campaign_name = serializers.CharField(source="campaign.name")
    text = serializers.CharField()
    url = serializers.CharField(help_text="The path of the web page where it is done.")


@lists(TodoSerializer)
def list_todos(request: Request) -> Response:
    """What needs you now, in every campaign."""
    user = signed_in(request.user)
    return page(request, everything_for(user, actors_for(user)), TodoSerializer)
