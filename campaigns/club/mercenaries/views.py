from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.club.mercenaries import services
from campaigns.club.mercenaries.services import MOST_CREDITS
from campaigns.core.access import Need, crew_for
from campaigns.core.forms import OnceForm, grouped
from campaigns.core.pages import page, refusals_on
from rosters.files.sheets import parted
from rosters.models import Crew
from rules.engine.listings import LONGEST_NAME, MOST_ON_A_MODEL

STAT = "stat-"


class Names(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(
            required=False, max_length=1000, help_text="With commas between.", **options
        )

    def clean(self, value: Any) -> list[str]:
        names = parted(super().clean(value))
        if len(names) > MOST_ON_A_MODEL or any(len(name) > LONGEST_NAME for name in names):
            message = f"Give at most {MOST_ON_A_MODEL}, each of up to {LONGEST_NAME} letters."
            raise forms.ValidationError(message)
        return names


class MercenaryForm(OnceForm):
    name = forms.CharField(max_length=LONGEST_NAME)

    def __init__(self, data: Any, crew: Crew) -> None:
        super().__init__(data)
        amount: dict[str, Any] = {"min_value": 0, "max_value": MOST_CREDITS, "required": False}
        if profiles := services.profiles_for(crew):
            self.fields["profile"] = forms.ChoiceField(choices=grouped(profiles))
            self.fields |= {"gear": Names(), "skills": Names()}
        if purse := crew.campaign.game.purse:
            has = f"{crew.name} have {purse.counted(crew.counters.get(purse.key, 0))}."
            self.fields["fee"] = forms.IntegerField(help_text=f"{has} Empty for free.", **amount)
            hint = "What they add to the roster’s worth. Empty for their profile’s and gear’s."
            self.fields["value"] = forms.IntegerField(help_text=hint, **amount)
        for stat in crew.campaign.rulebook.stats:
            self.fields[STAT + stat.key] = forms.IntegerField(
                label=stat.key, min_value=0, max_value=99, required=False
            )

    def others(self) -> list[forms.BoundField]:
        return [each for each in self.visible_fields() if not each.name.startswith(STAT)]

    def stats(self) -> list[forms.BoundField]:
        return [each for each in self if each.name.startswith(STAT)]

    def mercenary(self) -> services.Mercenary:
        given = {key: value for key, value in self.given().items() if value is not None}
        stats = {k.removeprefix(STAT): given.pop(k) for k in list(given) if k.startswith(STAT)}
        return services.Mercenary(**given, stats=stats)


def hire(request: HttpRequest, crew_id: UUID) -> HttpResponse:
    actor, crew = crew_for(request.user, crew_id, Need.ARBITRATE)
    form = MercenaryForm(request.POST or None, crew)
    if form.is_valid():
        with refusals_on(form):
            if assumed := services.hire(actor, crew, form.mercenary()):
                messages.info(request, " ".join(assumed))
            return redirect(crew)
    return page(
        request, actor, "campaigns/club/mercenaries/hire.html", {"form": form, "crew": crew}
    )
