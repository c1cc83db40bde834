from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Any

from django import forms

from rosters.files.limits import MOST_BYTES
from rules.engine.rulebook import Rulebook


class SourceForm(forms.Form):
    """A file or pasted text. A preview hands it back as `carried`, so the server keeps nothing."""

    file = forms.FileField(label="A file", required=False)
    text = forms.CharField(
        label="Or paste it",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "wrap": "off", "spellcheck": "false"}),
        help_text="The cells of a spreadsheet with their headings, or a list as you would post it.",
    )
    carried = forms.CharField(required=False, widget=forms.HiddenInput)
    is_pasted = False

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("file"):
            self.raw = data["file"].read(MOST_BYTES + 1)
        elif data.get("text", "").strip():
            self.raw, self.is_pasted = pasted(data["text"]), True
        elif data.get("carried"):
            try:
                self.raw = urlsafe_b64decode(data["carried"])
            except ValueError:
                raise forms.ValidationError(
                    "The file was lost on the way. Send it again."
                ) from None
        elif not self.errors:
            raise forms.ValidationError("Choose a file, or paste some text.")
        return data

    @property
    def to_carry(self) -> str:
        return urlsafe_b64encode(self.raw).decode()


class CatalogueForm(SourceForm):
    def __init__(self, data: Any, files: Any, book: Rulebook) -> None:
        super().__init__(data, files)
        kinds: dict[str, list[tuple[str, str]]] = {}
        for shelf in book.shelves():
            kinds.setdefault(shelf.kind, []).append((shelf.key, shelf.title))
        self.fields["shelf"] = forms.ChoiceField(
            label="The list that it goes into", choices=[("", "Choose…"), *kinds.items()]
        )
        self.order_fields(["shelf"])


def pasted(text: str) -> bytes:
    """Encode with a byte order mark and a last newline, so that it does not look cut off."""
    return f"{text}\n".encode("utf-8-sig")
