from typing import Any

from django import forms
from django.utils.text import capfirst

from campaigns.core.access import Actor
from campaigns.core.forms import grouped
from campaigns.transfer.workshop.services import BUDGET, MOST_BUDGET, Start
from rosters.models import Crew
from rules.engine.game import AnyGame
from web.limits import limits_of

OWN = "own"


def budget_field(usual: int | None) -> dict[str, forms.Field]:
    field = forms.IntegerField(min_value=0, max_value=MOST_BUDGET, initial=usual)
    return {} if usual is None else {BUDGET: field}


class StartForm(forms.Form):
    def __init__(self, data: Any, game: AnyGame) -> None:
        super().__init__(data)
        self.game, book, words = game, game.rulebook(), game.words
        label = f"{capfirst(words.crew)} name"
        self.fields["name"] = forms.CharField(label=label, **limits_of(Crew, "name"))
        self.fields["faction"] = forms.ChoiceField(
            label=capfirst(words.faction), choices=grouped(game.factions(book))
        )
        self.fields |= budget_field(getattr(book.numbers, BUDGET, None))

    def start(self) -> Start:
        return Start(self.game, **self.cleaned_data)


class SettingsForm(forms.Form):
    is_shared = forms.BooleanField(label="Anyone with the link can see it", required=False)

    def __init__(self, data: Any, budget: int | None, is_shared: bool) -> None:
        super().__init__(data, initial={"is_shared": is_shared})
        self.fields |= budget_field(budget)


class CopyForm(forms.Form):
    def __init__(self, data: Any, crew: Crew, open_to: list[Actor], *, has_a_past: bool) -> None:
        super().__init__(data)
        self.actors = {str(actor.campaign.pk): actor for actor in open_to}
        places = [(key, actor.campaign.name) for key, actor in self.actors.items()]
        own = (OWN, f"My own {crew.campaign.game.words.crews}, outside any campaign")
        self.fields["into"] = forms.ChoiceField(
            label="Where to", choices=[*places, own], widget=forms.RadioSelect
        )
        if has_a_past:
            self.fields["how"] = forms.ChoiceField(
                choices=[
                    ("afresh", "Fresh, as it was first founded"),
                    ("veterans", "As veterans, with their gear, skills and scars"),
                ],
                widget=forms.RadioSelect,
            )
