from typing import Any

from django import forms

from campaigns.models import Campaign, Region
from campaigns.play.map.selectors import Atlas
from campaigns.play.map.services import Edit
from rules.site.sites import WIDTH
from web.limits import limits_of
from web.names import alphabetical


class SeedForm(forms.Form):
    seed = forms.IntegerField(required=False, **limits_of(Campaign, "map_seed"))


class RegionForm(forms.Form):
    name = forms.CharField(**limits_of(Region, "title"))
    x = forms.IntegerField(label="From the left", min_value=0, max_value=WIDTH)
    y = forms.IntegerField(label="From the top", min_value=0)
    relink = forms.BooleanField(label="Link it to whatever it touches there", required=False)
    neighbours = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, data: Any, atlas: Atlas, region: Region) -> None:
        shown = {name: getattr(region, name) for name in ("name", "x", "y", "neighbours")}
        super().__init__(data, initial=shown)
        others = [plot.region for plot in atlas.plots if plot.region.key != region.key]
        others.sort(key=lambda each: (each.key not in region.neighbours, alphabetical(each.name)))
        neighbours: Any = self.fields["neighbours"]
        neighbours.choices = [(each.key, each.name) for each in others]
        self.fields["y"].widget.attrs["max"] = atlas.campaign.map_height

    def edit(self) -> Edit:
        return Edit(**self.cleaned_data)
