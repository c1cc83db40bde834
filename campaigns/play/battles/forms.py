from collections import Counter
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.http import QueryDict

from campaigns.core.access import Actor
from campaigns.core.forms import Offer, OnceForm, ReasonField, active_crews
from campaigns.models import Battle, Fixture, Side
from campaigns.play.battles import meetings, timing
from campaigns.play.battles.reporting import Outcome
from campaigns.play.battles.terms_form import NOTHING, UNPICKED, TermsForm
from campaigns.play.rounds import fixtures
from rosters.freezing import thaw
from rosters.models import Crew
from rules.engine.facts import Result
from web.limits import limits_of

DRAW, ALLIES = "draw", "allies"


def scenario_field() -> forms.CharField:
    return forms.CharField(
        label="Scenario name (optional)",
        **limits_of(Battle, "scenario"),
        required=False,
        widget=forms.TextInput({"list": "scenarios"}),
    )


class PairingForm(OnceForm, TermsForm):
    """Who meets whom. `chosen` holds what is picked so far, by a link or a half-filled form."""

    def __init__(self, data: Any, actor: Actor, chosen: QueryDict) -> None:
        super().__init__(data, initial={**chosen.dict(), "others": chosen.getlist("others")})
        self.campaign = actor.campaign
        self.crews = {str(crew.pk): crew for crew in active_crews(actor.campaign)}
        own = next((key for key, crew in self.crews.items() if actor.owns(crew)), None)
        names = {k: c.name + " (non-player)" * c.is_non_player for k, c in self.crews.items()}
        mine = [(key, names[key]) for key, crew in self.crews.items() if actor.controls(crew)]
        self.rest = [(key, name) for key, name in names.items() if actor.arbitrates or key != own]
        only_opponent = self.rest[0][0] if len(self.rest) == 1 else None
        self.fields["crew"] = forms.ChoiceField(
            label=actor.campaign.game.words.crew.capitalize(),
            choices=mine if own else UNPICKED + mine,
            initial=own,
        )
        self.fields["opponent"] = forms.ChoiceField(
            choices=UNPICKED + self.rest, initial=only_opponent
        )
        if min(actor.campaign.game.most_sides, len(self.crews)) > 2:
            self.fields["others"] = forms.MultipleChoiceField(
                label="Anyone else?",
                choices=self.rest,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        keys = [self["crew"].value(), self["opponent"].value(), *chosen.getlist("others")]
        keys += chosen.getlist("winner")
        self.picked = [self.crews[key] for key in dict.fromkeys(keys) if key in self.crews]
        self.match = self._ask_which_game() if actor.campaign.is_scheduled else None

    def _ask_which_game(self) -> Fixture | None:
        """Offer these crews' matches in the schedule. Gives the one that is picked for now."""
        matches = fixtures.open_to(self.campaign, self.picked)
        by_key = {str(match.pk): match for match in matches}
        choices = fixtures.choices_among(matches)
        if self.initial.get("fixture") not in dict(choices):
            is_plain = not matches or fixtures.is_due(matches[0], self.picked)
            self.initial["fixture"] = choices[0][0] if is_plain else ""
        self.fields["fixture"] = Offer(
            any_of=Fixture.objects.filter(round__campaign=self.campaign).values_list(
                "pk", flat=True
            ),
            label=f"Which {self.campaign.game.words.battle} is this?",
            choices=choices if self.initial["fixture"] else UNPICKED + choices,
            required=False,
        )
        if len(self.picked) < 2:
            self.initial["fixture"], self.fields["fixture"].widget = "", forms.HiddenInput()
        return by_key.get(self["fixture"].value())

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("crew") and data["crew"] == data.get("opponent"):
            self.add_error("opponent", "Pick somebody else as the opponent.")

    def identity(self) -> tuple[UUID, fixtures.Asked]:
        """The request's id, and its match. A battle that is set up is reported under its id."""
        sent = self.cleaned_data["id"]
        is_set_up = self.campaign.battles.filter(pk=sent).exists()
        match = fixtures.asked_by(self.cleaned_data.get("fixture", ""))
        return sent if is_set_up else self.request_id(), match

    def sides(self) -> list[Crew]:
        data = self.cleaned_data
        keys = [data["crew"], data["opponent"], *data.get("others", []), *data.get("winner", [])]
        return [self.crews[key] for key in dict.fromkeys(keys) if key]


def pairing_query(crews: Sequence[Crew], **more: object) -> str:
    """The query string that fills a `PairingForm` in."""
    first, second, *others = (crew.pk for crew in crews)
    return urlencode({"crew": first, "opponent": second, "others": others, **more}, doseq=True)


class SetUpForm(PairingForm):
    def __init__(self, data: Any, actor: Actor, chosen: QueryDict) -> None:
        super().__init__(data, actor, chosen)
        self.ask_details(actor.campaign, self.picked, played=False)


class ReportForm(PairingForm):
    scenario = scenario_field()
    is_forfeit = forms.BooleanField(
        label="It was a forfeit",
        help_text="The win and any stake count, but nobody has a sequence or rewards.",
        required=False,
    )

    def __init__(self, data: Any, actor: Actor, chosen: QueryDict) -> None:
        super().__init__(data, actor, chosen)
        campaign, are_known = actor.campaign, len(self.picked) > 1
        results = [Result.WON, *([Result.DREW] if campaign.game.has_draws else []), Result.LOST]
        first = f"Result for the first {campaign.game.words.crew} above"
        self.fields["result"] = forms.ChoiceField(
            label=first if actor.arbitrates else "Your result",
            choices=[(result, result.title()) for result in results],
            widget=forms.RadioSelect,
        )
        if "others" in self.fields:
            self.fields["winner"] = forms.MultipleChoiceField(
                label="Who won, or shared the win?",
                help_text="Leave it empty for a draw, or if the first above won alone.",
                choices=self.rest,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        crews = self.picked if are_known else list(self.crews.values())
        self.ask_details(campaign, crews, played=True)
        self.offer_stakes(actor, crews, timing.phase_for(campaign, crews) if are_known else None)
        self.ask_who_has_the_stake(actor, self.picked)
        self._ask_about_teams()
        self._offer_bounties()

    def _ask_about_teams(self) -> None:
        teams = Counter(crew.team_id for crew in self.picked if crew.team_id)
        if self.campaign.game.has_draws and any(1 < n < len(self.picked) for n in teams.values()):
            self.fields["as_teams"] = forms.ChoiceField(
                label="How did the team-mates fight?",
                choices=[(ALLIES, "As allies, who share the result"), ("apart", "Each for itself")],
            )

    def _offer_bounties(self) -> None:
        unclaimed = self.campaign.bounties.filter(battle=None, target__in=self.picked[1:])
        if bounties := list(unclaimed.select_related("target", "fighter")):
            self.fields["bounties"] = forms.TypedMultipleChoiceField(
                label=f"Do {self.picked[0].name} claim a bounty?",
                choices=[(str(bounty.pk), str(bounty)) for bounty in bounties],
                coerce={str(bounty.pk): bounty for bounty in bounties}.__getitem__,
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )

    def clean(self) -> None:
        super().clean()
        winners, result = self.cleaned_data.get("winner"), self.cleaned_data.get("result")
        if winners and result == Result.DREW:
            self.add_error("winner", "A draw has no winner.")
        elif result == Result.LOST and not winners and not self._are_two_sides():
            self.add_error("winner", "Tick whoever won.")
        elif result == Result.LOST and self.cleaned_data.get("crew") in (winners or ()):
            self.add_error("winner", "One who lost cannot be among the winners.")

    def _with_allies(self, crews: Sequence[Crew]) -> list[Crew]:
        are_allies = self.cleaned_data.get("as_teams") == ALLIES
        teams = {crew.team_id for crew in crews if crew.team_id and are_allies}
        return [crew for crew in self.picked if crew in crews or crew.team_id in teams]

    def _are_two_sides(self) -> bool:
        own, theirs = self._with_allies(self.picked[:1]), self._with_allies(self.picked[1:2])
        return len(self.picked) < 3 or (own != theirs and {*own, *theirs} == set(self.picked))

    def outcome(self) -> Outcome:
        data = self.cleaned_data
        others = data.get("winner", [])
        keys = {Result.WON: [data["crew"], *others], Result.LOST: others or [data["opponent"]]}
        winners = self._with_allies([self.crews[key] for key in keys.get(data["result"], ())])
        return self.outcome_for(winners)


class OneOfSeveral(forms.CheckboxSelectMultiple):
    """Radio buttons, for a field that elsewhere takes several choices."""

    input_type = "radio"


class EditResultForm(TermsForm):
    revision = forms.IntegerField(widget=forms.HiddenInput)
    scenario = scenario_field()
    reason = ReasonField(label="Why is it changing?")

    def __init__(self, data: Any, actor: Actor, battle: Battle, sides: Sequence[Side]) -> None:
        initial = {
            "winner": [str(s.crew_id) for s in sides if s.result == Result.WON] or [DRAW],
            "stake": battle.stake_id or NOTHING,
            "stake_winner": battle.stake_winner_id,
            "scenario": battle.scenario,
            "revision": battle.revision,
            **{f"{meetings.DETAILS}.{key}": value for key, value in battle.details.items()},
        }
        super().__init__(data, initial=initial)
        self.crews = {str(side.crew_id): side.crew for side in sides}
        draw = [(DRAW, "A draw")] if battle.campaign.game.has_draws else []
        self.fields["winner"] = forms.MultipleChoiceField(
            choices=[*((key, crew.name) for key, crew in self.crews.items()), *draw],
            widget=forms.CheckboxSelectMultiple if draw and len(sides) > 2 else OneOfSeveral,
        )
        crews = list(self.crews.values())
        if not battle.is_result_only:
            self.ask_details(battle.campaign, crews, played=True)
            held_then = [key for side in sides for key in thaw(side.before).holdings]
            self.offer_stakes(actor, crews, None, [*held_then, battle.stake_id], battle=battle)
            self.ask_who_has_the_stake(actor, crews)
        self.order_fields(
            ["winner", *self.questions, "stake", "stake_winner", "scenario", "reason"]
        )

    def outcome(self) -> Outcome:
        return self.outcome_for([self.crews[k] for k in self.cleaned_data["winner"] if k != DRAW])


class SideForm(forms.Form):
    def __init__(self, data: Any, battle: Battle, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        crews = battle.campaign.crews.filter(sides__battle=battle)
        self.fields["crew"] = forms.ModelChoiceField(crews, widget=forms.HiddenInput)


class DisputeForm(SideForm):
    reason = ReasonField(label="What is wrong with the result?")


class RevisionForm(forms.Form):
    revision = forms.IntegerField(widget=forms.HiddenInput)


class ReturnForm(RevisionForm):
    reason = ReasonField(label="What should they put right?")


class WithoutForm(SideForm):
    reason = ReasonField(label="Why go on without them?")
