from typing import Any

from django import forms

from campaigns.club.history.events import Filters
from campaigns.club.history.kinds import Kind
from campaigns.core.access import Actor
from rosters.models import Entry
from web.names import Alphabetical, alphabetical

ANY = ("", "Any")


class FilterForm(forms.Form):
    since = forms.DateField(label="From", required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label="To", required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, data: Any, actor: Actor) -> None:
        super().__init__(data)
        campaign, game = actor.campaign, actor.campaign.game
        self.fields["crew"] = forms.ModelChoiceField(
            campaign.crews.order_by(Alphabetical("name")),
            label=game.words.crew.capitalize(),
            empty_label="Any",
            required=False,
        )
        self.fields["person"] = forms.ChoiceField(
            label="Done by", choices=[("", "Anyone"), *_people(actor)], required=False
        )
        kinds = [(key, label) for key, label in Kind.choices if key != Kind.CYCLE or game.season]
        self.fields["kind"] = forms.ChoiceField(choices=[ANY, *kinds], required=False)
        if game.season:
            cycles = [(cycle.number, str(cycle)) for cycle in campaign.cycles.defer("opening")]
            self.fields["cycle"] = forms.TypedChoiceField(
                choices=[ANY, *cycles], coerce=int, empty_value=None, required=False
            )
        self.order_fields(["crew", "person", "kind", "cycle"])

    def filters(self) -> Filters:
        return Filters(**self.cleaned_data)


def _people(actor: Actor) -> list[tuple[str, str]]:
    """Whoever has changed a roster. Only members see who else is a member."""
    entries = Entry.objects.filter(crew__campaign=actor.campaign, by__isnull=False).order_by()
    names = set(entries.values_list("by__username", flat=True).distinct())
    if actor.is_member:
        names.update(actor.campaign.members.values_list("user__username", flat=True))
    return [(name, name) for name in sorted(names, key=alphabetical)]
