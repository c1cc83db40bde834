"""The stake and the game's own questions, as a battle's forms and a challenge's ask them."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import Any

from django import forms

from campaigns.core.access import Actor
from campaigns.core.forms import Offer, ReasonField, grouped
from campaigns.models import Battle, Campaign
from campaigns.play.battles import meetings, stakes
from campaigns.play.battles.claims import claims_in, why_reserved
from campaigns.play.battles.reporting import Outcome
from campaigns.play.map.reach import out_of_reach
from rosters.models import Crew, Holding
from rosters.snapshots import snapshot
from web.names import Alphabetical

NOTHING = "nothing"
UNPICKED = [("", "Choose…")]


class TermsForm(forms.Form):
    """The part of a battle's form that depends on the game and on who fought."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stakes: dict[str, Holding] = {}
        self.sharers: dict[str, Crew] = {}
        self.questions: dict[str, str] = {}

    def ask_details(self, campaign: Campaign, crews: Sequence[Crew], *, played: bool) -> None:
        for question in meetings.questions(campaign, crews, played=played):
            name = f"{meetings.DETAILS}.{question.key}"
            self.questions[name] = question.key
            self.fields[name] = forms.ChoiceField(
                label=question.label,
                choices=[*([] if question.default else UNPICKED), *grouped(question.options)],
                initial=question.default,
            )

    def offer_stakes(
        self,
        actor: Actor,
        crews: Sequence[Crew],
        phase: str | None,
        also: Collection[Any] = (),
        *,
        battle: Battle | None = None,
        is_challenge: bool = False,
    ) -> None:
        """Offer what may be staked in `phase`, if that is known, and `also` some by id.

        An arbitrator is offered what the rules bar too, with a field for their reason.
        """
        campaign = actor.campaign
        if not campaign.game.stakes:
            return
        rows = campaign.holdings.filter(fixed=False).select_related("holder")
        rows = rows.order_by(
            Alphabetical("holder__name").asc(nulls_first=True), Alphabetical("name")
        )
        self.stakes = {str(holding.pk): holding for holding in rows}
        holders, promised = [None, *(crews[1:] if is_challenge else crews)], claims_in(campaign)
        sides = set() if is_challenge else {str(crew.pk) for crew in crews}
        holdings, notes = [], []
        for holding in (h for h in rows if h.holder in holders or str(h.pk) in map(str, also)):
            claim = promised.get(holding.pk)
            is_kept = battle is not None and holding.pk == battle.stake_id
            if claim and stakes.is_reserved(claim, sides) and not is_kept:
                notes.append(why_reserved(holding, claim))
            else:
                holdings.append(holding)
        reasons = {}
        if phase is not None:
            reasons = stakes.barred(campaign, holdings, phase, [*map(snapshot, crews)], promised)
            far = out_of_reach(campaign, crews[0], phase) if is_challenge and crews else {}
            reasons = {each: far[each.pk] for each in holdings if each.pk in far} | reasons
        allowed = groupby((h for h in holdings if h not in reasons), lambda h: h.holder)
        groups = [
            (f"Held by {holder}" if holder else "Unclaimed", [(str(h.pk), str(h)) for h in held])
            for holder, held in allowed
        ]
        if actor.arbitrates and phase is not None:
            barred = [(str(h.pk), f"{h} ({h.holder or 'unclaimed'})") for h in reasons]
            groups += [("Against the rules", barred)] if barred else []
            self.fields["waiver"] = ReasonField(label="Why you allow it", required=False)
        self.fields["stake"] = Offer(
            any_of=() if battle else self.stakes,
            label=f"{campaign.game.words.holding} at stake",
            choices=[*UNPICKED, *groups, (NOTHING, "Nothing was staked")],
            help_text=" ".join(f"{why}." for why in dict.fromkeys([*reasons.values(), *notes])),
            error_messages={"invalid_choice": "That cannot be staked between these sides."},
        )

    def ask_who_has_the_stake(self, actor: Actor, crews: Sequence[Crew]) -> None:
        """Where a win may be shared, or the arbitrator may let a non-player take the stake."""
        game, takers = (
            actor.campaign.game,
            [c for c in crews if actor.arbitrates or not c.is_non_player],
        )
        word, outsiders = game.words.holding, [crew for crew in takers if crew.is_non_player]
        if game.stakes and len(crews) > 2:
            label, blank = f"If the win is shared or a non-player’s, who has the {word}?", UNPICKED
            label = label if outsiders else f"If the win is shared, who has the {word}?"
        elif game.stakes and outsiders:
            label, takers = f"If a non-player won, who has the {word}?", outsiders
            blank = [("", "It stays where it is")]
        else:
            return
        self.sharers = {str(crew.pk): crew for crew in takers}
        choices = [*blank, *((key, crew.name) for key, crew in self.sharers.items())]
        self.fields["stake_winner"] = forms.ChoiceField(
            label=label, choices=choices, required=False
        )

    def terms(self) -> list[forms.BoundField]:
        names = ("fixture", "as_teams", *self.questions, "stake", "stake_winner", "bounties")
        return [self[name] for name in names if name in self.fields]

    def details(self) -> dict[str, str]:
        return {key: self.cleaned_data[name] for name, key in self.questions.items()}

    def outcome_for(self, winners: Sequence[Crew]) -> Outcome:
        stake = self.stakes.get(self.cleaned_data.get("stake", ""))
        return Outcome(
            winners,
            stake,
            self.cleaned_data["scenario"],
            self.details(),
            is_forfeit=self.cleaned_data.get("is_forfeit", False),
            stake_waiver=self.cleaned_data.get("waiver", ""),
            stake_winner=self.sharers.get(self.cleaned_data.get("stake_winner", "")),
        )
