from django import forms

from campaigns.transfer.exports.limits import MOST_MB
from campaigns.transfer.exports.restoring import LONGEST_NAME


class NameForm(forms.Form):
    name = forms.CharField(
        label="A new name (optional)",
        help_text="Leave empty to keep the name in the file.",
        max_length=LONGEST_NAME,
        required=False,
    )


class ImportForm(NameForm):
    field_order = ["file", "name"]

    file = forms.FileField(
        label="Campaign file",
        help_text=f"From a campaign’s “Print and download” page, up to {MOST_MB} MB.",
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
