"""The forms for numbers, prices and files."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from django import forms

from campaigns.models import Campaign
from rules.engine.rulebook import Price
from rules.site.rule_differences import on_or_off

MOST_COST = 100_000


class VersionedForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, initial={"version": campaign.house_rules.version})


class NumbersForm(VersionedForm):
    """Every number and switch of the campaign's game, each with its default and source."""

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data, campaign)
        self.notes, defaults = campaign.rulebook.notes, campaign.game.rulebook().numbers
        for key, value in campaign.rulebook.numbers:
            note, default = self.notes[key], getattr(defaults, key)
            if isinstance(value, bool):
                self.fields[key], default = forms.BooleanField(required=False), on_or_off(default)
            else:
                self.fields[key] = forms.IntegerField()
            self.fields[key].label, self.initial[key] = note.label, value
            self.fields[key].help_text = f"{note.source.label}: {default}"

    def groups(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        for group, keys in groupby(self.notes, lambda key: self.notes[key].group):
            yield group, [self[key] for key in keys]

    def numbers(self) -> dict[str, Any]:
        return {key: self.cleaned_data[key] for key in self.notes}


class PricesForm(VersionedForm):
    """One shelf of the catalogue."""

    def __init__(self, data: Any, campaign: Campaign, prices: Sequence[Price]) -> None:
        super().__init__(data, campaign)
        defaults = {price.path: price.cost for price in campaign.game.rulebook().prices()}
        self.paths = {f"price{n}": price.path for n, price in enumerate(prices)}
        for name, price in zip(self.paths, prices, strict=True):
            listed = price.source.label
            if price.path in defaults:
                listed += f": {defaults[price.path]}"
            self.fields[name] = forms.IntegerField(
                label=price.name,
                initial=price.cost,
                min_value=0,
                max_value=MOST_COST,
                help_text=listed,
            )

    def prices(self) -> dict[tuple[str, ...], int]:
        return {path: self.cleaned_data[name] for name, path in self.paths.items()}


class UploadForm(forms.Form):
    file = forms.FileField(label="A file exported from Aftermath")
