"""A campaign and its settings, as JSON."""

from functools import cache
from zoneinfo import available_timezones

from rest_framework import serializers

from campaigns.core.api.games import GameField
from campaigns.core.api.inputs import Body, text_of
from campaigns.core.api.outputs import Shape
from campaigns.models import Campaign, Role

MOST_DAYS = 90

_time_zones = cache(available_timezones)


def _days(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=1, max_value=MOST_DAYS, allow_null=True, required=False, help_text=help_text
    )


class SettingsBody(Body):
    name = text_of(Campaign, "name", required=False)
    time_zone = text_of(Campaign, "time_zone", required=False, help_text="Such as Europe/London.")
    is_public = serializers.BooleanField(required=False)
    cycle_days = _days("With null, the arbitrator ends each cycle.")
    grace_days = _days("Days from a cycle's end until defaults apply. With null, they never do.")

    def validate_time_zone(self, name: str) -> str:
        if name not in _time_zones():
            raise serializers.ValidationError("Name a time zone, such as Europe/London.")
        return name


class NewCampaignBody(SettingsBody):
    name = text_of(Campaign, "name")
    game = GameField()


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
