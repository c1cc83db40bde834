"""A campaign and its settings, as JSON."""

from rest_framework import serializers

from campaigns.core.api.games import GameField
from campaigns.core.api.inputs import Body, text_of
from campaigns.core.api.outputs import Shape
from campaigns.models import Campaign, Role
from web.limits import limits_of
from web.time_zones import check_time_zone


def _days(column: str, help_text: str) -> serializers.IntegerField:
    limits = limits_of(Campaign, column)
    return serializers.IntegerField(allow_null=True, required=False, help_text=help_text, **limits)


class SettingsBody(Body):
    name = text_of(Campaign, "name", required=False)
    time_zone = text_of(
        Campaign,
        "time_zone",
        required=False,
        validators=[check_time_zone],
        help_text="Such as Europe/London.",
    )
    is_public = serializers.BooleanField(required=False)
    cycle_days = _days("cycle_days", "With null, the arbitrator ends each cycle.")
    grace_days = _days(
        "grace_days", "Days from a cycle's end until defaults apply. With null, they never do."
    )


class NewCampaignBody(SettingsBody):
    name = text_of(Campaign, "name")
    game = GameField()
    first_cycle = serializers.IntegerField(
        min_value=1, max_value=9999, default=1, help_text="For a season already under way."
    )


class CampaignSerializer(Shape):
    id = serializers.UUIDField(source="campaign.pk")
    name = serializers.CharField(source="campaign.name")
    game = serializers.CharField(source="campaign.game_key")
    url = serializers.CharField(source="campaign.get_absolute_url")
    role = serializers.ChoiceField(Role.choices, allow_null=True, help_text="Yours, if any.")
    time_zone = serializers.CharField(source="campaign.time_zone")
    is_public = serializers.BooleanField(source="campaign.is_public")
    is_sample = serializers.BooleanField(source="campaign.is_sample")
    cycle_days = serializers.IntegerField(source="campaign.cycle_days", allow_null=True)
    grace_days = serializers.IntegerField(source="campaign.grace_days", allow_null=True)
    previous_season = serializers.UUIDField(source="campaign.previous_season_id", allow_null=True)
    created_at = serializers.DateTimeField(source="campaign.created_at")
    finished_at = serializers.DateTimeField(source="campaign.finished_at", allow_null=True)
