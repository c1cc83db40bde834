"""Taking a deleted account's name out of what the campaigns remember."""

import re
from collections.abc import Iterable
from typing import Any

from django.apps import apps
from django.contrib.auth.hashers import make_password
from django.db.models import Q, QuerySet

from accounts.models import User
from campaigns.club.people.services import LONGEST_GUEST_NAME
from campaigns.models import Campaign, FeedItem, Webhook
from rosters.models import Entry

FORMER_MEMBER = "A former member"  # Nobody can sign up with spaces.
AUTHOR_FIELDS = ("by", "reported_by")

# A username can be any word, such as "will" or "Doc", so it is known only by where it stands.
DEEDS = (
    "abandoned|added|adjusted|adopted|amended|announced|arranged|asks|awarded|became|began"
    "|called|changed|disbanded|edited|ended|entered|formed|gave|handed|hired|left|made|moved"
    "|no longer plays|now plays|offered|paired|put|redrew|removed|renamed|reopened|reported"
    "|skipped|started|threw|told|took|undid|voided|waived|withdrew"
)
OPENING = rf"^NAME(?= (?:{DEEDS})\b)"
WITHIN = (
    r"(?<= handed the campaign over to )NAME(?=\.$)",
    r"(?<= made )NAME(?= a (?:deputy|player|spectator)\.$)",
    r"(?<= removed )NAME(?= from the campaign\.$)",
    r"(?<= from )NAME(?=, for )",
    r"(?<=^This is a test from )NAME(?=\. )",
    r"(?<= \(by )NAME(?=\)$)",
    r"(?<= \()NAME(?=\)(?: to |: ))",
)


def without_name(text: str, name: str) -> str:
    """A line that the app wrote, with a former member wherever it named this user."""
    within = "|".join(WITHIN).replace("NAME", re.escape(name))
    text = re.sub(within, FORMER_MEMBER.lower(), text)
    return re.sub(OPENING.replace("NAME", re.escape(name)), FORMER_MEMBER, text)


def campaigns_that_know(user: User) -> QuerySet[Campaign]:
    """Theirs, and those that they have left or been removed from."""
    name = user.username
    lines = FeedItem.objects.filter(text__contains=name, at__gte=user.date_joined)
    named_in = {
        pk for pk, text in lines.values_list("campaign", "text") if without_name(text, name) != text
    }
    traces = (
        user.memberships.values_list("campaign", flat=True),
        FeedItem.objects.filter(by=user).values_list("campaign", flat=True),
        user.notices.values_list("campaign", flat=True),
        Entry.objects.filter(by=user).values_list("crew__campaign", flat=True),
        Campaign.objects.filter(battles__reported_by=user).values_list("pk", flat=True),
    )
    return Campaign.objects.filter(pk__in=named_in.union(*traces)).order_by("pk")


def forget_in(campaign: Campaign, user: User) -> None:
    """The caller holds the campaign's lock."""
    name = user.username
    # A guest who only shares the name keeps it.
    told_of = campaign.feed.filter(kind=FeedItem.Kind.HANDED_BACK, by=user).values("crew")
    theirs = Q(pk__in=told_of) | Q(entries__by=user) | Q(owner=user)
    played = campaign.crews.filter(theirs, guest_name=name[:LONGEST_GUEST_NAME])
    played.update(guest_name=FORMER_MEMBER)

    for rows in (campaign.feed, campaign.notices, campaign.deliveries):
        _reword(rows.all(), "text", name)
    _reword(Entry.objects.filter(crew__campaign=campaign), "reason", name)
    _reword(Webhook.objects.filter(campaign=campaign), "standings_posted", name)
    _unsign(campaign.battles.all(), ["log"], name)
    _unsign(campaign.sequences.all(), ["rolls", "amendments", "allowances"], name)


def disown_deeds(user: User) -> None:
    """Make the shared former member the author of a user's rows. No author would mean the app."""
    inactive = {"is_active": False, "password": make_password(None)}
    former, _ = User.objects.get_or_create(username=FORMER_MEMBER, defaults=inactive)
    for model in apps.get_models():
        for field in model._meta.fields:
            if field.related_model is User and field.name in AUTHOR_FIELDS:
                model._default_manager.filter(**{field.name: user}).update(**{field.name: former})


def _reword(rows: QuerySet[Any], column: str, name: str) -> None:
    for pk, text in list(rows.filter(**{f"{column}__contains": name}).values_list("pk", column)):
        if (reworded := without_name(text, name)) != text:
            rows.filter(pk=pk).update(**{column: reworded})


def _unsign(rows: QuerySet[Any], columns: Iterable[str], name: str) -> None:
    """Each column is a list of records that say whom they are `by`."""
    for column in columns:
        for pk, records in list(rows.values_list("pk", column)):
            unsigned = [_unsigned(record, name) for record in records]
            if unsigned != records:
                rows.filter(pk=pk).update(**{column: unsigned})


def _unsigned(record: dict[str, Any], name: str) -> dict[str, Any]:
    if record["by"] == name:
        record = record | {"by": FORMER_MEMBER}
    return record | {"text": without_name(record["text"], name)} if "text" in record else record
