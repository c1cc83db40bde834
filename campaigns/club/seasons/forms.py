from django import forms

from campaigns.models import Campaign
from web.limits import limits_of


class SeasonForm(forms.Form):
    name = forms.CharField(label="Name of the new season", **limits_of(Campaign, "name"))
    with_members = forms.BooleanField(
        label="Bring everyone along, in the same roles",
        help_text="Otherwise you invite them again. Guests are not members.",
        required=False,
        initial=True,
    )
