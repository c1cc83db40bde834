from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from campaigns.club.setup.services import Settings
from rules.games import all_games


@cache
def time_zones() -> list[tuple[str, str]]:
    names = sorted(name for name in available_timezones() if "/" in name)
    return [(name, name.replace("_", " ")) for name in ("UTC", *names)]


def games() -> list[tuple[str, str]]:
    return [(key, game.name) for key, game in all_games().items()]


class SettingsForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=80)
    time_zone = forms.ChoiceField(choices=time_zones, initial="UTC")
    is_public = forms.BooleanField(
        label="Anyone with the link can see the standings",
        help_text="Rosters and reports too. Otherwise only members can.",
        required=False,
    )
    cycle_days = forms.IntegerField(
        label="Days in a cycle",
        help_text="Each new cycle then ends by itself. Leave empty to end cycles yourself.",
        min_value=1,
        max_value=90,
        required=False,
    )
    grace_days = forms.IntegerField(
        label="Days to finish a cycle once it ends",
        help_text="Latecomers then get safe defaults. Leave empty to decide each time.",
        min_value=1,
        max_value=90,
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
