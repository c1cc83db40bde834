from typing import Any

from django import forms

from campaigns.core.notices.discord import LONGEST_ADDRESS
from campaigns.core.notices.outbox import Topic
from campaigns.models import Campaign
from campaigns.models.notice import Webhook


class SecretInput(forms.TextInput):
    """Never sent back, like a password, but with nothing for a password manager to fill in."""

    def format_value(self, value: Any) -> None:
        return None


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook address",
        required=False,
        max_length=LONGEST_ADDRESS,
        widget=SecretInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
        help_text="Anyone who has it can post to your channel, so it is never shown again.",
    )
    topics = forms.MultipleChoiceField(
        label="What to post", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, campaign: Campaign, webhook: Webhook | None) -> None:
        super().__init__(data, initial={"topics": webhook.topics if webhook else list(Topic)})
        topics = self.fields["topics"]
        assert isinstance(topics, forms.MultipleChoiceField)
        topics.choices = _topics(campaign)
        if webhook:
            self.fields["address"].label = "New webhook address"
            self.fields["address"].help_text = "Leave this empty to keep the one you have."


class ReadForm(forms.Form):
    last = forms.IntegerField(min_value=1, max_value=2**63 - 1)


def _topics(campaign: Campaign) -> list[tuple[str, str]]:
    game = campaign.game
    when = "after each cycle" if game.season else "daily if they have changed"
    labels = {
        Topic.RESULTS: f"{game.words.battle.capitalize()} results",
        Topic.DEATHS: "Deaths",
        Topic.STANDINGS: f"Standings, {when}",
        Topic.HOLD_UPS: "Who is holding up the cycle",
        Topic.ANNOUNCEMENTS: "Announcements",
        Topic.GAZETTE: "Each front page of the gazette",
    }
    if not game.season:
        del labels[Topic.HOLD_UPS]
    return list(labels.items())
