from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django import forms

from campaigns.models import Campaign, Proposal, Round
from campaigns.play.rounds.planning import MOST_GAMES_IN_A_BLOCK, Outline
from rules.engine.game import AnyGame
from web.limits import limits_of
from web.names import Alphabetical

CUSTOM = "Custom"


class LengthForm(forms.Form):
    """A preset where the game has them; otherwise each block's games are typed."""

    def __init__(self, data: Any, campaign: Campaign, now: Outline) -> None:
        super().__init__(data, initial={"head_to_head": now.plan.head_to_head})
        specials, blocks, size = campaign.game.specials, now.plan.blocks, max(len(now.crews), 2)
        self.presets = specials.lengths(size, campaign.rulebook) if specials else {}
        labels = [f"{campaign.game.words.battle.capitalize()}s for each player"]
        if specials:
            labels = [f"Before Special round {n + 1}" for n in range(specials.most_rounds)]
            chosen = next((k for k, v in self.presets.items() if list(v) == blocks), CUSTOM)
            described = {k: f"{k}: {_in_words(v)}" for k, v in self.presets.items()}
            self.fields["length"] = forms.ChoiceField(
                choices=[*described.items(), (CUSTOM, CUSTOM)],
                widget=forms.RadioSelect,
                initial=chosen if blocks else None,
            )
            self.fields["head_to_head"] = forms.BooleanField(
                label="Break ties in a draft by head-to-head results",
                help_text="Otherwise, and for any tie that is left, by a random draw.",
                required=False,
            )
        shown = blocks or ([] if specials else [size - 1])
        for index, label in enumerate(labels):
            self.fields[f"block{index}"] = forms.IntegerField(
                label=label,
                min_value=0,
                max_value=MOST_GAMES_IN_A_BLOCK,
                required=not specials,
                initial=next(iter(shown[index:]), None),
            )

    def block_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("block")]

    def blocks(self) -> list[int]:
        typed = [self.cleaned_data[field.name] for field in self.block_fields()]
        preset = self.presets.get(self.cleaned_data.get("length", ""))
        return list(preset or (games for games in typed if games is not None))


def _in_words(blocks: Any) -> str:
    return ", Special round, ".join(f"{games} games" for games in blocks) + ", finale"


class ProposalForm(forms.Form):
    name = forms.CharField(label="Its name", **limits_of(Proposal, "name"))
    text = forms.CharField(
        label="What happens (optional)",
        **limits_of(Proposal, "text"),
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, data: Any, game: AnyGame) -> None:
        super().__init__(data)
        kinds = [(kind.key, kind.name) for kind in game.specials.kinds] if game.specials else []
        self.fields["kind"] = forms.ChoiceField(label="Type", choices=kinds)
        self.order_fields(["name", "kind"])


class VersionForm(forms.Form):
    version = forms.IntegerField(widget=forms.HiddenInput)


class SlotsForm(VersionForm):
    def __init__(self, data: Any, now: Outline) -> None:
        super().__init__(data, initial={"version": now.plan.version})
        self.slots = now.slots
        for slot in now.slots:
            fitting = [(p.pk, p.name) for p in now.proposals if p.kind == slot.kind.key]
            self.fields[slot.key] = forms.TypedChoiceField(
                label=slot.kind.name,
                choices=[("", "Not picked"), *fitting],
                coerce=int,
                empty_value=None,
                required=False,
                initial=slot.scenario and slot.scenario.pk,
            )

    def by_round(self) -> Iterator[tuple[int, list[forms.BoundField]]]:
        for number, slots in groupby(self.slots, lambda slot: slot.round_number):
            yield number, [self[slot.key] for slot in slots]

    def picks(self) -> dict[str, int | None]:
        return {slot.key: self.cleaned_data[slot.key] for slot in self.slots}


class MatchForm(VersionForm):
    match = forms.IntegerField(min_value=0, max_value=2**62)


class PairForm(VersionForm):
    def __init__(self, data: Any, round_: Round) -> None:
        super().__init__(data, initial={"version": round_.version})
        campaign = round_.campaign
        self.fields["crews"] = forms.ModelMultipleChoiceField(
            campaign.crews.entered().order_by(Alphabetical("name")),
            label="Who should meet?",
            widget=forms.CheckboxSelectMultiple,
        )
        if round_.is_drafted:
            self.fields["scenario"] = forms.ModelChoiceField(campaign.proposals.all())
