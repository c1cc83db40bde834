from typing import Any

from django import forms

from campaigns.models import Announcement
from web.limits import limits_of, longest

LONGEST_POST = longest(Announcement, "text")


class MarkdownField(forms.CharField):
    def __init__(self, label: str, rows: int = 10, *, required: bool = True) -> None:
        super().__init__(
            label=label,
            max_length=LONGEST_POST,
            widget=forms.Textarea({"rows": rows}),
            required=required,
            help_text=f"Up to {LONGEST_POST:,} characters of Markdown: **bold**, *italic*, "
            "lists, quotes and [links](https://example.org). No images or HTML.",
        )
        # With `maxlength`, a browser would cut a pasted text short without a word.
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class AnnouncementForm(forms.Form):
    title = forms.CharField(**limits_of(Announcement, "title"))
    text = MarkdownField("Announcement")


class TaleForm(forms.Form):
    text = MarkdownField("What happened")
