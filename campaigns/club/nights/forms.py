from collections import defaultdict
from typing import Any

from django import forms

from campaigns.club.nights.selectors import Evening
from campaigns.club.nights.services import MOST_WEEKS
from campaigns.core.access import Actor
from campaigns.core.forms import LocalTimeField, OnceForm
from campaigns.models import Night
from rosters.models import Crew
from web.limits import limits_of
from web.names import Alphabetical


class NightForm(forms.Form):
    starts_at = LocalTimeField(label="When")
    place = forms.CharField(label="Where (optional)", required=False, **limits_of(Night, "place"))


class DatesForm(OnceForm, NightForm):
    weeks = forms.IntegerField(
        label="For how many weeks?",
        help_text="1 for a one-off. More repeats it weekly, and any of them can be moved later.",
        min_value=1,
        max_value=MOST_WEEKS,
        initial=1,
    )


class AnswerForm(forms.Form):
    """With no `crew`, it is for the user's own."""

    coming = forms.ChoiceField(choices=[("yes", "Yes"), ("no", "No")])

    def __init__(self, data: Any, actor: Actor) -> None:
        super().__init__(data)
        self.fields["crew"] = forms.ModelChoiceField(actor.campaign.crews.all(), required=False)


class SeatingForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)
    three_way = forms.BooleanField(required=False)


class TablesForm(forms.Form):
    """A table's number for each who is coming and has yet to play, and for each non-player."""

    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, evening: Evening) -> None:
        at = {crew: table for table in evening.tables for crew in table.crews}
        initial = {str(crew.pk): table.number for crew, table in at.items()}
        super().__init__(data, initial=initial | {"version": evening.night.version})
        outsiders = evening.night.campaign.crews.active().filter(is_non_player=True)
        crews = [*evening.coming, *outsiders.order_by(Alphabetical("name"))]
        self.crews = [crew for crew in crews if not (crew in at and at[crew].battle)]
        played = {table.number for table in evening.tables if table.battle}
        most = max(len(crews) // 2 + 1, *(table.number for table in evening.tables), 0)
        numbers = [(n, f"Table {n}") for n in range(1, most + 1) if n not in played]
        for crew in self.crews:
            self.fields[str(crew.pk)] = forms.TypedChoiceField(
                label=crew.name,
                choices=[("", "Not playing" if crew.is_non_player else "Sits out"), *numbers],
                coerce=int,
                required=False,
            )

    def tables(self) -> dict[int, list[Crew]]:
        tables = defaultdict(list)
        for crew in self.crews:
            if number := self.cleaned_data[str(crew.pk)]:
                tables[number].append(crew)
        return tables
