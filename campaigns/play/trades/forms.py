from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.text import capfirst

from campaigns.core.access import Actor
from campaigns.core.forms import OnceForm, active_crews
from campaigns.models import Campaign, Trade
from rosters.models import Crew
from rosters.snapshots import snapshot
from rules.engine.crew import Fighter, Item
from rules.engine.ids import ID
from rules.site.trades import MOST_AMOUNT, Give, can_give_up, captives_of
from web.limits import limits_of

KINDS = ("item", "holding", "captive")


class PartnersForm(forms.Form):
    def __init__(self, data: Any, actor: Actor, chosen: dict[str, Any]) -> None:
        crews = active_crews(actor.campaign)
        own = crews.filter(owner=actor.user)
        super().__init__(data, initial={"crew": own.first(), **chosen})
        label = actor.campaign.game.words.crew.capitalize()
        mine = crews if actor.arbitrates else own
        self.fields["crew"] = forms.ModelChoiceField(mine, label=label, empty_label="Choose…")
        self.fields["partner"] = forms.ModelChoiceField(
            crews if actor.arbitrates else crews.exclude(pk__in=own),
            label="Trades with",
            empty_label="Choose…",
        )

    def clean(self) -> None:
        if (crew := self.cleaned_data.get("crew")) and crew == self.cleaned_data.get("partner"):
            self.add_error("partner", "Pick somebody else.")


class Things(forms.MultipleChoiceField):
    """Takes any id, so that the trade itself can say why something has gone."""

    widget = forms.CheckboxSelectMultiple

    def valid_value(self, value: str) -> bool:
        return bool(ID.fullmatch(value))


class TradeForm(OnceForm):
    """What each of two crews gives. A field's name starts with its giver's place, 0 or 1."""

    note = forms.CharField(label="Note (optional)", required=False, **limits_of(Trade, "note"))

    def __init__(self, data: Any, campaign: Campaign, crews: tuple[Crew, Crew]) -> None:
        super().__init__(data)
        game, self.crews = campaign.game, crews
        self.counters = game.trading.counters if game.trading else ()
        called = {str(held.pk): str(held) for held in campaign.holdings.filter(holder__in=crews)}
        everyone = [snapshot(crew) for crew in campaign.crews.active()]
        for place, crew in enumerate(map(snapshot, crews)):
            for key in self.counters:
                self.fields[f"{place}-{key}"] = forms.IntegerField(
                    label=capfirst(game.counters[key].label),
                    help_text=f"They have {crew.count(key)}.",
                    min_value=0,
                    max_value=MOST_AMOUNT,
                    required=False,
                )
            gear = [
                (item.id, _described(item, holder))
                for holder in (None, *crew.roster)
                for item in crew.gear(holder.id if holder else None)
                if can_give_up(item, crew, game, campaign.rulebook)
            ]
            ground = [(held.id, called[held.id]) for held in crew.held if not held.fixed]
            held = captives_of(crew.id, everyone, game)
            captives = [(fighter.id, f"{fighter.name} of {own.name}") for own, fighter in held]
            labels = ("Gear", capfirst(game.words.holdings), "Captives")
            for kind, label, choices in zip(KINDS, labels, (gear, ground, captives), strict=True):
                self.fields[f"{place}-{kind}"] = Things(
                    label=label, choices=choices, required=False
                )

    def sides(self) -> Iterator[tuple[Crew, list[forms.BoundField]]]:
        for place, crew in enumerate(self.crews):
            own = (self[name] for name in self.fields if name.startswith(f"{place}-"))
            yield crew, [field for field in own if getattr(field.field, "choices", True)]

    def gives(self) -> list[Give]:
        data, gives = self.cleaned_data, []
        for place, (giver, taker) in enumerate((self.crews, self.crews[::-1])):
            between = str(giver.pk), str(taker.pk)
            amounts = {key: data[f"{place}-{key}"] for key in self.counters}
            gives += [Give(*between, key, amount) for key, amount in amounts.items() if amount]
            for kind in KINDS:
                gives += [Give(*between, **{kind: key}) for key in data[f"{place}-{kind}"]]
        return gives


def _described(item: Item, holder: Fighter | None) -> str:
    remarks = [f"worth {item.value}" if item.value else "", f"on {holder.name}" if holder else ""]
    said = ", ".join(filter(None, remarks))
    return f"{item.name} ({said})" if said else item.name


class AcceptanceForm(forms.Form):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.fields["crew"] = forms.ModelChoiceField(campaign.crews.all())
