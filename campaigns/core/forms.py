"""Form pieces that several features share."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any
from uuid import UUID, uuid4, uuid5

from django import forms
from django.db.models import QuerySet

from campaigns.models import Campaign
from rosters.models import Crew
from rules.engine.fields import Option
from web.limits import check_year
from web.names import Alphabetical

LONGEST_REASON = 500


class ReasonField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs = {"help_text": "Everyone in the campaign will see it.", **kwargs}
        super().__init__(max_length=LONGEST_REASON, widget=forms.Textarea({"rows": 2}), **kwargs)


class LocalTimeField(forms.DateTimeField):
    """Clean and draw it with the campaign's time zone active."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    default_validators = [check_year]


class ReasonForm(forms.Form):
    reason = ReasonField()


class OnceForm(forms.Form):
    """A form that counts once however often it is sent, and again if it is sent back changed.

    A browser's Back restores the hidden id too, so a request's id also covers what was filled in.
    """

    id = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)

    def request_id(self) -> UUID:
        return uuid5(self.cleaned_data["id"], repr([self[name].data for name in self.fields]))

    def given(self) -> dict[str, Any]:
        """Its data, under the request's id."""
        return self.cleaned_data | {"id": self.request_id()}


class Offer(forms.ChoiceField):
    """Shows what can be picked now, and takes `any_of`: the service says why one has gone."""

    def __init__(self, any_of: Iterable[object], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.any_of = {str(key) for key in any_of}

    def valid_value(self, value: str) -> bool:
        return value in self.any_of or super().valid_value(value)


def active_crews(campaign: Campaign) -> QuerySet[Crew]:
    return campaign.crews.active().order_by(Alphabetical("name"))


def grouped(options: Iterable[Option]) -> list[tuple[str, Any]]:
    """The rules' options as a select's choices, under their groups if they have any."""
    choices: list[tuple[str, Any]] = []
    for group, run in groupby(options, lambda option: option.group):
        pairs = [(option.key, option.label) for option in run]
        choices += [(group, pairs)] if group else pairs
    return choices
