from typing import Any

from django import forms

from campaigns.club.plan import events
from campaigns.club.plan.services import Action
from campaigns.core.forms import LocalTimeField, OnceForm
from campaigns.models import Campaign, CycleEvent
from web.limits import limits_of


class EditForm(forms.Form):
    action = forms.TypedChoiceField(choices=[(each, each) for each in Action], coerce=Action)
    number = forms.IntegerField(min_value=1, max_value=9999)
    phase = forms.CharField(max_length=30, required=False)
    ends_at = LocalTimeField(required=False)
    version = forms.IntegerField()


class EventForm(OnceForm):
    title = forms.CharField(**limits_of(CycleEvent, "title"))
    text = forms.CharField(
        label="What it changes",
        help_text="Shown to the players, who apply it at the table.",
        required=False,
        widget=forms.Textarea({"rows": 4}),
        **limits_of(CycleEvent, "text"),
    )

    def __init__(self, data: Any, campaign: Campaign, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        if cycles := events.cycles_open_to_events(campaign):
            self.fields["cycle_number"] = forms.TypedChoiceField(
                label="When",
                choices=[*cycles.items(), ("", "From now until I take it down")],
                initial=min(cycles),
                coerce=int,
                empty_value=None,
                required=False,
            )
            self.fields["is_battle"] = forms.BooleanField(
                label=f"It is a special {campaign.game.words.battle}",
                help_text="It can then be fought even in a cycle that has no fighting, by the "
                "rules of the last phase that had.",
                required=False,
            )

    def twist(self) -> events.Twist:
        return events.Twist(**{k: v for k, v in self.cleaned_data.items() if k != "id"})
