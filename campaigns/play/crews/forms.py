from typing import Any

from django import forms

from campaigns.core.access import Actor
from campaigns.core.forms import OnceForm, ReasonForm, active_crews, grouped
from campaigns.models import Campaign, Role
from campaigns.play.crews import holdings
from campaigns.play.crews.services import Founding, next_colour
from rosters.models import COLOURS, Crew
from rules.engine.crew import IN_PLAY
from web.limits import limits_of

GUEST, NOBODY = "guest", "nobody"


class StyleForm(forms.Form):
    name = forms.CharField(**limits_of(Crew, "name"))
    colour = forms.TypedChoiceField(choices=list(enumerate(COLOURS)), coerce=int)


class FoundingForm(StyleForm):
    """A crew that follows a `predecessor` takes its player and its faction."""

    def __init__(
        self, data: Any, actor: Actor, predecessor: Crew | None, *, for_guest: bool
    ) -> None:
        campaign = actor.campaign
        colour = predecessor.colour if predecessor else next_colour(campaign)
        super().__init__(data, initial={"colour": colour})
        self.actor, self.predecessor, words = actor, predecessor, campaign.game.words
        self.fields["name"].label = f"{words.crew.capitalize()} name"
        if predecessor:
            return
        factions = campaign.game.factions(campaign.rulebook)
        self.fields["faction"] = forms.ChoiceField(
            label=words.faction.capitalize(),
            choices=grouped(factions),
            widget=forms.HiddenInput({"value": factions[0].key}) if len(factions) == 1 else None,
        )
        if actor.arbitrates and not campaign.is_workshop:
            self._ask_whose(campaign, for_guest)

    def _ask_whose(self, campaign: Campaign, for_guest: bool) -> None:
        playing = campaign.crews.filter(status__in=IN_PLAY).exclude(owner=None)
        free = campaign.members.exclude(role=Role.SPECTATOR).exclude(
            user__in=playing.values("owner")
        )
        self.users = {m.user.username: m.user for m in free.select_related("user")}
        choices = [(f"user:{name}", name) for name in self.users]
        mine = not for_guest and self.actor.name in self.users
        self.fields["player"] = forms.ChoiceField(
            choices=[
                *choices,
                (GUEST, "A guest with no account"),
                (NOBODY, "Nobody: a non-player"),
            ],
            initial=f"user:{self.actor.name}" if mine else GUEST,
        )
        self.fields["guest_name"] = forms.CharField(
            label="The guest's name",
            **limits_of(Crew, "guest_name"),
            required=False,
            help_text="You act for a guest until they claim their place with a link.",
        )

    def founding(self) -> Founding:
        data = self.cleaned_data
        if old := self.predecessor:
            return Founding(
                data["name"], old.faction, old.owner, old.guest_name, data["colour"], old
            )
        owner = self.actor.user
        if "player" in data:
            owner = self.users.get(data["player"].partition(":")[2])
        guest, is_nobodys = data.get("guest_name", ""), data.get("player") == NOBODY
        return Founding(
            data["name"], data["faction"], owner, guest, data["colour"], None, is_nobodys
        )


class OpponentForm(forms.Form):
    name = forms.CharField(label="Their name", **limits_of(Crew, "name"))


class WithdrawalForm(ReasonForm):
    def __init__(self, data: Any, actor: Actor, crew: Crew) -> None:
        super().__init__(data)
        if actor.arbitrates and crew.holdings.filter(fixed=False).exists():
            self.fields["heir"] = forms.ModelChoiceField(
                active_crews(actor.campaign).exclude(pk=crew.pk),
                label=f"Their {actor.campaign.game.words.holdings} go to",
                required=False,
                empty_label="The unclaimed pool",
            )
            self.order_fields(["heir"])


class PoolForm(OnceForm):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.fields["name"] = forms.ChoiceField(
            label=f"Add a {campaign.game.words.holding} to the pool",
            choices=[
                (name, f"{name}: {worth}") for name, worth in holdings.kinds(campaign).items()
            ],
        )


class AssignForm(ReasonForm):
    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.fields["crew"] = forms.ModelChoiceField(
            active_crews(campaign),
            label="Give it to",
            required=False,
            empty_label="Nobody: back to the pool",
        )
        self.order_fields(["crew"])
