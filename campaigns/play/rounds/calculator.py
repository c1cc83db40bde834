"""The public calculator of the Special rounds' scenarios, which stores nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.core.pages import refusals_on
from rules.engine.draft import Requirement
from rules.engine.features import AnySpecials
from rules.engine.game import AnyGame
from rules.games import all_games

MOST_PLAYERS = 1000


@dataclass(frozen=True)
class Calculator:
    game: AnyGame
    specials: AnySpecials

    @property
    def factions(self) -> dict[str, str]:
        """Each faction's name, by the name of its field."""
        return {o.key.lower(): o.key for o in self.game.factions(self.game.rulebook())}

    def required(self, given: Mapping[str, int]) -> Requirement:
        return self.specials.required({name: given[key] for key, name in self.factions.items()})


def calculator() -> Calculator:
    """It belongs to no campaign, so it reads the shipped rulebook."""
    return next(Calculator(game, game.specials) for game in all_games().values() if game.specials)


class CalculatorForm(forms.Form):
    def __init__(self, data: Any, tool: Calculator) -> None:
        super().__init__(data)
        for key, name in tool.factions.items():
            self.fields[key] = forms.IntegerField(
                label=f"{name} players", min_value=0, max_value=MOST_PLAYERS, initial=2
            )
        self.fields["rounds"] = forms.IntegerField(
            label="Special rounds, with the finale",
            min_value=1,
            max_value=tool.specials.most_rounds,
            initial=2,
        )


@require_safe
def calculator_page(request: HttpRequest) -> HttpResponse:
    tool = calculator()
    form = CalculatorForm(request.GET or None, tool)
    context: dict[str, Any] = {"game": tool.game, "form": form}
    if form.is_valid():
        with refusals_on(form):
            requirement, rounds = tool.required(form.cleaned_data), form.cleaned_data["rounds"]
            counts = [(kind.name, requirement.matches[kind.key]) for kind in tool.specials.kinds]
            context["needed"] = [(name, count, count * rounds) for name, count in counts]
            context["notes"] = requirement.notes
    status = 400 if form.errors else 200
    return render(request, "campaigns/play/rounds/calculator.html", context, status=status)
