from functools import cache
from typing import Any

from django import forms

from campaigns.club.setup.services import Settings
from campaigns.models import Campaign
from rules.games import all_games
from web.limits import limits_of
from web.time_zones import time_zones


@cache
def zone_choices() -> list[tuple[str, str]]:
    names = sorted(name for name in time_zones() if "/" in name)
    return [(name, name.replace("_", " ")) for name in ("UTC", *names)]


def games() -> list[tuple[str, str]]:
    return [(key, game.name) for key, game in all_games().items()]


class SettingsForm(forms.Form):
    name = forms.CharField(label="Campaign name", **limits_of(Campaign, "name"))
    time_zone = forms.ChoiceField(choices=zone_choices, initial="UTC")
    is_public = forms.BooleanField(
        label="Anyone with the link can see the standings",
        help_text="Rosters and reports too. Otherwise only members can.",
        required=False,
    )
    cycle_days = forms.IntegerField(
        label="Days in a cycle",
        help_text="Each new cycle then ends by itself. Leave empty to end cycles yourself.",
        **limits_of(Campaign, "cycle_days"),
        required=False,
    )
    grace_days = forms.IntegerField(
        label="Days to finish a cycle once it ends",
        help_text="Latecomers then get safe defaults. Leave empty to decide each time.",
        **limits_of(Campaign, "grace_days"),
        required=False,
    )

    def settings(self) -> Settings:
        return Settings(**{key: value for key, value in self.cleaned_data.items() if key != "game"})


class CampaignForm(SettingsForm):
    game = forms.ChoiceField(choices=games, widget=forms.RadioSelect)
    field_order = ["name", "game"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["cycle_days"], self.fields["grace_days"]
        if not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-local-zone"] = True
