from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet

from campaigns.core.access import Actor
from campaigns.core.forms import active_crews
from campaigns.models import HostedTable
from campaigns.play.battles.terms_form import UNPICKED
from campaigns.play.rounds import fixtures
from rosters.models import Crew
from scenarios.models import Table


class KitField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return str(obj.progress)


class StartForm(forms.Form):
    """One crew for each of the companion's seats, or any number if it has none."""

    def __init__(self, data: Any, actor: Actor, known: QuerySet[Table]) -> None:
        super().__init__(data)
        game, crews = actor.campaign.game, active_crews(actor.campaign)
        assert game.companion
        own = next((crew for crew in crews if actor.owns(crew)), None)
        self.seats = [name.lower() for name in game.companion.seats]
        usual = game.companion.usual_seats.get(own.faction, "") if own else ""
        for name in self.seats:
            initial = own if name == usual.lower() else None
            self.fields[name] = forms.ModelChoiceField(
                crews, initial=initial, empty_label="Choose…"
            )
        if not self.seats:
            self.fields["crews"] = forms.ModelMultipleChoiceField(
                crews,
                label=game.words.crews.capitalize(),
                initial=[own] if own else [],
                widget=forms.CheckboxSelectMultiple,
            )
        if kit := game.companion.kit:
            kits = known.filter(kind=kit.key)
            self.fields["kit"] = KitField(
                kits,
                label=kit.name,
                required=False,
                initial=kits.first(),
                empty_label="Aftermath’s own (unofficial)",
            )

    def crews(self) -> Sequence[Crew]:
        return [self.cleaned_data[name] for name in self.seats] or list(self.cleaned_data["crews"])


class FilingForm(forms.Form):
    """Asks which match a game was, if its crews have one that is not due yet."""

    def __init__(self, data: Any, hosted: HostedTable) -> None:
        super().__init__(data)
        crews = list(hosted.crews.all())
        matches = fixtures.open_to(hosted.campaign, crews) if hosted.campaign.is_scheduled else []
        if matches and (not fixtures.is_due(matches[0], crews) or "fixture" in self.data):
            self.fields["fixture"] = forms.ChoiceField(
                label=f"Which {hosted.campaign.game.words.battle} was this?",
                choices=UNPICKED + fixtures.choices_among(matches),
            )
