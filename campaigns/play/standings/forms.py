from typing import Any

from django import forms

from campaigns.models import Campaign
from campaigns.play.standings import measures
from campaigns.play.standings.measures import MOST_COLUMNS, MOST_POINTS, MOST_RANKS, Layout

RANKS = [f"rank{n}" for n in range(MOST_RANKS)]


class LayoutForm(forms.Form):
    columns = forms.MultipleChoiceField(
        label=f"Show up to {MOST_COLUMNS}", widget=forms.CheckboxSelectMultiple
    )
    win_points = forms.IntegerField(label="For a win", min_value=1, max_value=MOST_POINTS)
    draw_points = forms.IntegerField(label="For a draw", min_value=0, max_value=MOST_POINTS)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        layout, known = measures.layout_of(campaign), measures.measures_in(campaign)
        super().__init__(
            data, initial=vars(layout) | dict(zip(RANKS, layout.ranking, strict=False))
        )
        highest = [(key, measure.label) for key, measure in known.items()]
        lowest = [(measures.LOWEST_FIRST + key, f"Lowest {label}") for key, label in highest]
        columns = [each for each in highest if each[0] != measures.HEAD_TO_HEAD.key]
        self.fields["columns"].choices = columns  # type: ignore[attr-defined]
        for name in RANKS:
            is_first = name == RANKS[0]
            self.fields[name] = forms.ChoiceField(
                label="Rank by" if is_first else "Then by",
                choices=[("", "Nothing"), ("Highest first", highest), ("Lowest first", lowest)],
                required=is_first,
            )
        if not campaign.game.has_draws:
            del self.fields["draw_points"]

    def ranks(self) -> list[forms.BoundField]:
        return [self[name] for name in RANKS]

    def layout(self) -> Layout:
        given = self.cleaned_data
        ranking = tuple(given[name] for name in RANKS if given[name])
        points = given["win_points"], given.get("draw_points", 0)
        return Layout(tuple(given["columns"]), ranking, *points)
