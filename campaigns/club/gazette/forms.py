from collections.abc import Iterator
from typing import Any

from django import forms

from campaigns.club.gazette.editions import EDITORIAL, Edition
from campaigns.club.gazette.services import Edit
from campaigns.models import Rewrite
from web.limits import limits_of

PARTS = ("headline", "text", "is_cut")


class Words(forms.CharField):
    def __init__(self, **options: Any) -> None:
        limits = limits_of(Rewrite, "text")
        super().__init__(required=False, widget=forms.Textarea({"rows": 3}), **limits, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class EditionForm(forms.Form):
    """A field's name ends in its story's key, so what is typed can never land on another."""

    editorial = Words(label="From the editor", help_text="Your own column, in Markdown.")

    def __init__(self, data: Any, edition: Edition) -> None:
        own = edition.rewrites
        super().__init__(data, initial={"editorial": own.get(EDITORIAL, Rewrite()).text})
        self.keys = [story.key for story in edition.as_written]
        for story in edition.as_written:
            rewrite = own.get(story.key, Rewrite())
            self.fields[f"headline.{_slug(story.key)}"] = forms.CharField(
                label="Headline",
                required=False,
                initial=rewrite.headline or story.headline,
                **limits_of(Rewrite, "headline"),
            )
            self.fields[f"text.{_slug(story.key)}"] = Words(
                label="Story", initial=rewrite.text or story.text
            )
            self.fields[f"is_cut.{_slug(story.key)}"] = forms.BooleanField(
                label="Leave it out", required=False, initial=rewrite.is_cut
            )

    def stories(self) -> Iterator[list[forms.BoundField]]:
        return ([self[f"{part}.{_slug(key)}"] for part in PARTS] for key in self.keys)

    def edits(self) -> Iterator[Edit]:
        yield Edit(EDITORIAL, text=self.cleaned_data["editorial"])
        for key in (each for each in self.keys if f"text.{_slug(each)}" in self.data):
            yield Edit(key, *(self.cleaned_data[f"{part}.{_slug(key)}"] for part in PARTS))


def _slug(key: str) -> str:
    return key.replace(" ", "_")
