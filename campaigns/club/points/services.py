"""The arbitrator's own columns in the standings, and the points awarded in them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from uuid import UUID

from django.urls import reverse

from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed, tell_owners
from campaigns.core.locking import locked
from campaigns.core.receipts import Once
from campaigns.models import Campaign, Points
from campaigns.play.standings import measures
from campaigns.play.standings.services import choose_layout
from rosters.models import Crew
from rules.engine.crew import CrewStatus
from rules.engine.refusal import Conflict, Refusal
from web.names import in_a_list, is_among


@dataclass(frozen=True)
class Award:
    id: UUID
    crews: Sequence[Crew]
    column: str
    amount: int
    reason: str


def add_column(actor: Actor, name: str) -> str:
    """Returns its key. It is shown at once, if the table has room."""
    campaign = actor.campaign
    with locked(campaign):
        if len(campaign.own_columns) >= measures.MOST_OWN_COLUMNS:
            raise Refusal(f"A campaign has at most {measures.MOST_OWN_COLUMNS} columns of its own.")
        key = next(f"own_{n}" for n in count(1) if f"own_{n}" not in campaign.own_columns)
        _name(campaign, key, name)
        layout = measures.layout_of(campaign)
        if len(layout.columns) < measures.MOST_COLUMNS:
            campaign.columns = layout.stored([*layout.columns, key])
        campaign.save(update_fields=["own_columns", "columns"])
        announce_deed(actor, f"added a column to the standings: {name}.")
        return key


def rename_column(actor: Actor, key: str, name: str) -> None:
    with locked(actor.campaign):
        old = _name_of(actor.campaign, key)
        _name(actor.campaign, key, name)
        actor.campaign.save(update_fields=["own_columns"])
        if name != old:
            announce_deed(actor, f"renamed the column {old} to {name}.")


def remove_column(actor: Actor, key: str) -> None:
    campaign = actor.campaign
    with locked(campaign):
        name, layout = _name_of(campaign, key), measures.layout_of(campaign)
        if campaign.points.filter(column=key).exists():
            raise Conflict(f"{name} has points in it. Take them back, or just hide the column.")
        columns = tuple(each for each in layout.columns if each != key)
        ranking = tuple(each for each in layout.ranking if measures.measure_key(each) != key)
        choose_layout(actor, replace(layout, columns=columns, ranking=ranking))
        del campaign.own_columns[key]
        campaign.save(update_fields=["own_columns"])
        announce_deed(actor, f"removed the column {name}.")


def award(actor: Actor, given: Award) -> None:
    campaign, crews = actor.campaign, list(dict.fromkeys(given.crews))
    if not given.amount:
        raise Refusal("An amount of 0 would do nothing.", field="amount")
    once = Once(campaign, given.id, "award", vars(given))
    with locked(campaign, *crews):
        if once.made_before():
            return
        name = _name_of(campaign, given.column)
        if not crews or any(c.is_non_player or c.status == CrewStatus.FOUNDING for c in crews):
            raise Refusal("Choose some of those in the standings.", field="crews")
        once.record(given.id)
        for crew in crews:
            campaign.points.create(
                crew=crew,
                column=given.column,
                amount=given.amount,
                reason=given.reason,
                by=actor.user,
            )
        deed = f"awarded {given.amount:+} {name} to {in_a_list(crews)} ({given.reason})"
        news = announce_deed(actor, deed, crews[0] if len(crews) == 1 else None)
        tell_owners(actor, crews, news, reverse("points", args=[campaign.pk]))


def take_back(actor: Actor, points: Points) -> None:
    with locked(actor.campaign, points):
        deed = f"took back {points} from {points.crew.name} ({points.reason})"
        news = announce_deed(actor, deed, points.crew)
        tell_owners(actor, [points.crew], news, reverse("points", args=[actor.campaign.pk]))
        points.delete()


def _name_of(campaign: Campaign, key: str) -> str:
    if key not in campaign.own_columns:
        raise Refusal("The campaign has no such column of its own.", field="column")
    return str(campaign.own_columns[key])


def _name(campaign: Campaign, key: str, name: str) -> None:
    others = (each.label for each in measures.measures_in(campaign).values() if each.key != key)
    if is_among(name, others):
        raise Refusal(f"The standings already have a figure called {name}.", field="name")
    campaign.own_columns[key] = name
