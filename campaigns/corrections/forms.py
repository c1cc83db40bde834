from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.core.access import Actor
from campaigns.core.forms import OnceForm, ReasonForm
from campaigns.corrections.grants import MOST
from campaigns.models import Battle, Campaign, Side
from campaigns.play.battles.forms import EditResultForm
from rules.engine.crew import IN_PLAY
from rules.engine.deeds import Deed
from web.names import Alphabetical


class AmendForm(EditResultForm):
    def __init__(self, data: Any, actor: Actor, battle: Battle, sides: Sequence[Side]) -> None:
        super().__init__(data, actor, battle, sides)
        if battle.has_sequences:
            self.fields["reopen"] = forms.MultipleChoiceField(
                label="Reopen a side's sequence",
                help_text="To put a casualty, a roll or an answer right. You or its player can.",
                choices=[(key, crew.name) for key, crew in self.crews.items()],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        self.fields["reason"] = self.fields.pop("reason")


class UndoForm(ReasonForm):
    def __init__(self, data: Any, deeds: Sequence[Deed]) -> None:
        super().__init__(data)
        self.fields["deeds"] = forms.MultipleChoiceField(
            label="What was a mistake?",
            choices=[(deed.key, deed.label) for deed in deeds],
            initial=[deed.key for deed in deeds if len(deeds) == 1],
            widget=forms.CheckboxSelectMultiple,
        )
        self.order_fields(["deeds"])


class GrantForm(OnceForm, ReasonForm):
    amount = forms.IntegerField(
        min_value=-MOST, max_value=MOST, help_text="Negative for a penalty."
    )

    def __init__(self, data: Any, campaign: Campaign, only: str) -> None:
        super().__init__(data)
        crews = campaign.crews.filter(status__in=IN_PLAY).order_by(Alphabetical("name"))
        self.fields["crews"] = forms.ModelMultipleChoiceField(
            crews,
            label=campaign.game.words.crews.capitalize(),
            initial=[crew for crew in crews if only in ("", str(crew.pk))],
            widget=forms.CheckboxSelectMultiple,
        )
        choices = [(counter.key, counter.label) for counter in campaign.game.crew_counters]
        self.fields["counter"] = forms.ChoiceField(label="Of", choices=choices)
        self.order_fields(["crews", "amount", "counter"])
