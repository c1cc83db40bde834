from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.core.access import Actor
from campaigns.models import LiveBattle
from campaigns.play.battles import meetings, reporting, timing
from campaigns.play.battles.forms import DRAW, SetUpForm, scenario_field
from campaigns.play.battles.terms_form import NOTHING, TermsForm
from campaigns.play.challenges.scenarios import name_of
from campaigns.play.live.briefings import Briefing
from campaigns.play.live.starting import Meeting
from rosters.models import Crew
from rules.site.mustering import Picks, sets_of


class StartForm(SetUpForm):
    def __init__(self, data: Any, actor: Actor, chosen: QueryDict) -> None:
        super().__init__(data, actor, chosen)
        campaign, are_known = actor.campaign, len(self.picked) > 1
        crews = self.picked if are_known else list(self.crews.values())
        self.offer_stakes(actor, crews, timing.phase_for(campaign, crews) if are_known else None)
        if "stake" in self.fields:
            stake: Any = self.fields["stake"]
            stake.choices = [*stake.choices[:-1], (NOTHING, "Nothing")]
        if len(self.picked) > 2 and campaign.game.has_draws:
            self._ask_for_allies()

    def _ask_for_allies(self) -> None:
        """The campaign's own teams are the first guess."""
        teams = [crew.team_id for crew in self.picked if crew.team_id]
        shared = [team for team in dict.fromkeys(teams) if 1 < teams.count(team) < len(self.picked)]
        choices = [(str(n), f"In team {n}") for n in range(1, len(self.picked) // 2 + 1)]
        for crew in self.picked:
            self.fields[f"team.{crew.pk}"] = forms.ChoiceField(
                label=f"{crew.name} fight",
                choices=[("", "For themselves"), *choices],
                initial=shared.index(crew.team_id) + 1 if crew.team_id in shared else "",
                required=False,
            )

    def terms(self) -> list[forms.BoundField]:
        return [*(self[name] for name in self.fields if name.startswith("team.")), *super().terms()]

    def meeting(self) -> Meeting:
        data, crews = self.cleaned_data, self.sides()
        teams: dict[str, list[Crew]] = {}
        for crew in crews:
            teams.setdefault(data.get(f"team.{crew.pk}") or str(crew.pk), []).append(crew)
        return Meeting(
            crews,
            id=self.request_id(),
            teams=list(teams.values()),
            stake=self.stakes.get(data.get("stake", "")),
            waiver=data.get("waiver", ""),
            details=self.details(),
            match=self.identity()[1],
        )


class PicksForm(forms.Form):
    """The rules check the picks, so that a refusal can say why."""

    def __init__(self, data: Any, briefing: Briefing, picks: Picks | None) -> None:
        super().__init__(data)
        self.mustering = mustering = briefing.mustering
        muster = mustering.muster
        everyone = (*mustering.fit,) if muster.chosen is None else ()
        self.shown = self.picks() if self.is_bound else picks or Picks(everyone)

    def picks(self) -> Picks:
        data: Any = self.data
        sets = {key: data[f"set.{key}"] for key in self.mustering.cards if f"set.{key}" in data}
        fighters, tactics = (tuple(data.getlist(name)) for name in ("fighters", "tactics"))
        return Picks(fighters, sets, tactics, "spares" in data)

    def rows(self) -> list[dict[str, Any]]:
        cards = self.mustering.cards
        return [
            {
                "candidate": each,
                "card": cards[each.id],
                "follows": cards.get(each.follows),
                "sets": sets_of(cards[each.id]),
                "set": self.shown.sets.get(each.id),
            }
            for each in self.mustering.muster.candidates
        ]

    @property
    def may_spare(self) -> bool:
        muster, fit = self.mustering.muster, self.mustering.fit.values()
        return bool(muster.drawn or muster.reserve) and any(each.may_be_spared for each in fit)


class FinishForm(TermsForm):
    """Its buttons send the `winner`, which is a team."""

    scenario = scenario_field()

    def __init__(self, data: Any, actor: Actor, live: LiveBattle) -> None:
        campaign, sides = actor.campaign, live.seats
        initial = {f"{meetings.DETAILS}.{key}": value for key, value in live.details.items()}
        scenario = name_of(live) or (live.battle.scenario if live.battle else "")
        super().__init__(
            data, initial={**initial, "stake": live.stake_id or NOTHING, "scenario": scenario}
        )
        self.teams: dict[str, list[Crew]] = {}
        for side in sorted(sides, key=lambda side: not actor.owns(side.crew)):
            self.teams.setdefault(str(side.team), []).append(side.crew)
        self.results = [
            (team, f"{' and '.join(crew.name for crew in crews)} won")
            for team, crews in self.teams.items()
        ]
        self.results += [(DRAW, "A draw")] * campaign.game.has_draws
        self.fields["winner"] = forms.ChoiceField(choices=self.results)
        crews = [side.crew for side in sides]
        self.ask_details(campaign, crews, played=True)
        self.offer_stakes(actor, crews, timing.phase_for(campaign, crews))
        if len(self.teams) < len(crews) or any(crew.is_non_player for crew in crews):
            self.ask_who_has_the_stake(actor, crews)

    def outcome(self) -> reporting.Outcome:
        return self.outcome_for(self.teams.get(self.cleaned_data["winner"], []))
