from typing import Any

from django import forms

from campaigns.club.posts.forms import MarkdownField
from web.photos import FOCUS, MB, MOST_MB


class PictureField(forms.FileField):
    """Gives the file's bytes, or as many as show that it is too large."""

    widget = forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/heic,.heic,.heif"})

    def __init__(self, **options: Any) -> None:
        hint = f"JPEG, PNG, WebP or HEIC, up to {MOST_MB} MB. Where it was taken is not kept."
        super().__init__(help_text=hint, **options)

    def clean(self, data: Any, initial: Any = None) -> bytes:
        file = super().clean(data, initial)
        return bytes(file.read(MOST_MB * MB + 1)) if file else b""


class PictureForm(forms.Form):
    file = PictureField(label="Picture")


class CroppedForm(PictureForm):
    focus = forms.ChoiceField(
        label="If it must be cropped, keep",
        choices=[(key, f"The {key}") for key in FOCUS],
        required=False,
    )

    def clean_focus(self) -> str:
        return str(self.cleaned_data["focus"] or "middle")


class LoreForm(CroppedForm):
    lore = MarkdownField("Lore", rows=6, required=False)
    notes = MarkdownField("Private notes", rows=3, required=False)

    def __init__(self, *args: Any, picture: str, has_notes: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["file"] = PictureField(label=picture, required=False)
        self.fields["notes"].help_text = "Only you see these. They are left out of exports."
        if not has_notes:
            del self.fields["notes"]
