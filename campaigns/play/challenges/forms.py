from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.core.access import Actor
from campaigns.core.forms import LocalTimeField, OnceForm, active_crews
from campaigns.play.battles import timing
from campaigns.play.battles.terms_form import UNPICKED, TermsForm
from campaigns.play.challenges.services import Call
from rosters.models import Crew


def time_field() -> LocalTimeField:
    hint = "It goes in the campaign's calendar."
    return LocalTimeField(label="When (optional)", required=False, help_text=hint)


class TimeForm(forms.Form):
    starts_at = time_field()


class CallForm(OnceForm, TermsForm):
    """`chosen` holds what is picked so far, since the stakes on offer depend on it."""

    starts_at = time_field()

    def __init__(self, data: Any, actor: Actor, chosen: QueryDict, next_up: Crew | None) -> None:
        super().__init__(data, initial=chosen.dict())
        self.crews = {str(crew.pk): crew for crew in active_crews(actor.campaign)}
        mine = [crew for crew in self.crews.values() if actor.controls(crew)]
        own = [crew for crew in mine if actor.owns(crew)]
        first = next_up if next_up in own else next(iter(own), None)
        self.fields["challenger"] = forms.ChoiceField(
            choices=[*([] if first else UNPICKED), *((str(c.pk), c.name) for c in mine)],
            initial=str(first.pk) if first else None,
        )
        rivals = [(key, c.name) for key, c in self.crews.items() if actor.arbitrates or c != first]
        self.fields["challenged"] = forms.ChoiceField(label="Against", choices=UNPICKED + rivals)
        keys = (self["challenger"].value(), self["challenged"].value())
        picked = [self.crews[key] for key in keys if key in self.crews]
        self.offer_stakes(actor, picked, timing.phase_for(actor.campaign, []), is_challenge=True)

    def call(self) -> Call:
        data = self.cleaned_data
        sides = self.crews[data["challenger"]], self.crews[data["challenged"]]
        stake = self.stakes.get(data.get("stake", ""))
        return Call(self.request_id(), *sides, stake, data["starts_at"], data.get("waiver", ""))
