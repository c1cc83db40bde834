from typing import Any

from django import forms
from django.db.models import Prefetch

from campaigns.core.forms import OnceForm, active_crews
from campaigns.models import Bounty, Campaign
from campaigns.play.bounties.services import Price
from rosters.models import Crew, Fighter
from rules.engine.crew import FighterStatus
from web.limits import limits_of


class BountyForm(OnceForm):
    amount = forms.IntegerField(**limits_of(Bounty, "amount"))
    terms = forms.CharField(label="Why (optional)", required=False, **limits_of(Bounty, "terms"))

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        serving = Fighter.objects.filter(struck=False, status=FighterStatus.ACTIVE)
        crews = active_crews(campaign).prefetch_related(
            Prefetch("fighters", serving.order_by("position"))
        )
        self.targets: dict[str, tuple[Crew, Fighter | None]] = {}
        groups = []
        for crew in crews:
            fighters = crew.fighters.all()
            self.targets |= {str(crew.pk): (crew, None)} | {str(f.pk): (crew, f) for f in fighters}
            own = [(str(each.pk), f"Taking down {each.name}") for each in fighters]
            groups.append((crew.name, [(str(crew.pk), f"Beating {crew.name}"), *own]))
        self.fields["target"] = forms.ChoiceField(label="For", choices=[("", "Choose…"), *groups])
        counters = [(counter.key, counter.label) for counter in campaign.game.crew_counters]
        self.fields["counter"] = forms.ChoiceField(label="Paid in", choices=counters)
        self.order_fields(["target", "amount", "counter"])

    def price(self) -> Price:
        data = self.cleaned_data
        crew, fighter = self.targets[data["target"]]
        return Price(
            self.request_id(), crew, data["amount"], fighter, data["counter"], data["terms"]
        )


class ClaimForm(forms.Form):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.fields["battle"] = forms.ModelChoiceField(campaign.battles.all())
        self.fields["crew"] = forms.ModelChoiceField(campaign.crews.all())
