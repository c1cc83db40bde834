from django import forms


class SeasonForm(forms.Form):
    name = forms.CharField(label="Name of the new season", max_length=80)
    with_members = forms.BooleanField(
        label="Bring everyone along, in the same roles",
        help_text="Otherwise you invite them again. Guests are not members.",
        required=False,
        initial=True,
    )
