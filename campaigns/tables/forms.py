from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import QuerySet

from campaigns.access import Seat
from campaigns.forms import active_crews
from rosters.models import Crew
from scenarios.models import Table


class KitField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return str(obj.progress)


class StartForm(forms.Form):
    """One crew for each of the companion's seats, or any number if it has none."""

    def __init__(self, data: Any, seat: Seat, known: QuerySet[Table]) -> None:
        super().__init__(data)
        game, crews = seat.campaign.game, active_crews(seat.campaign)
        assert game.companion
        own = next((crew for crew in crews if seat.owns(crew)), None)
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
