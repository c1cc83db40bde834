"""What waits on an arbitrator besides reports: requests, tables, and whatever guests must do."""

from collections.abc import Iterable, Iterator, Mapping
from collections.abc import Sequence as Many

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from campaigns.core.access import Actor
from campaigns.models import Battle, Campaign, Cycle, HostedTable, Round, Sequence, Side, Turn
from campaigns.sequences import waivers
from rosters.models import Crew
from rules.engine.crew import CrewStatus
from rules.engine.waivers import IMPORT

Tasks = Iterator[tuple[str, str]]


def with_requests(crews: QuerySet[Crew]) -> QuerySet[Crew]:
    """Mark the crews that may be waiting for a ruling, so that the rest cost no query."""
    return crews.annotate(
        may_be_asking=Exists(waivers.perhaps_waiting().filter(crew=OuterRef("pk")))
    )


def asking(crews: Iterable[Crew]) -> list[Sequence]:
    """For crews loaded `with_requests`."""
    marked = [crew for crew in crews if vars(crew)["may_be_asking"]]
    if not marked:
        return []
    sequences = waivers.perhaps_waiting().filter(crew__in=marked).order_by("crew__created_at")
    return list(sequences.select_related("campaign", "crew", "house_rules"))


def rulings(sequences: Iterable[Sequence]) -> Tasks:
    for sequence in sequences:
        for rule in waivers.waiting(sequence):
            name, url = sequence.crew.name, waivers.url_to_allow(sequence, rule)
            if rule.code == IMPORT.code:
                yield f"Approve the import of {name}", url
            else:
                yield f"{name} ask you to waive a rule: {rule.text}", url


def unfiled(actor: Actor, tables: Iterable[HostedTable]) -> Tasks:
    """Finished tables. One that the user played at is among their tasks as a player."""
    for hosted in tables:
        is_here = hosted.campaign_id == actor.campaign.pk
        if is_here and hosted.table.is_over and not any(map(actor.owns, hosted.crews.all())):
            yield f"File the report of {hosted}", hosted.get_absolute_url()


def guests_sides(battles: Mapping[Battle, Many[Side]]) -> Tasks:
    for battle, sides in battles.items():
        late = [s.crew for s in sides if not (s.crew.owner_id or s.finished or s.dispute)]
        if late and not battle.is_scheduled:
            yield f"Finish {str(battle).lower()} for {_guests(late)}", battle.get_absolute_url()


def guests_turns(cycle: Cycle, guests: Many[Crew], due: Iterable[Turn]) -> Tasks:
    crew_ids = {turn.crew_id for turn in due}
    if late := [crew for crew in guests if crew.pk in crew_ids]:
        url = reverse("cycle", args=[cycle.campaign_id, cycle.number])
        yield f"Finish cycle {cycle.number} for {_guests(late)}", url


def guests_choices(
    campaign: Campaign, guests: Many[Crew], rounds: Iterable[Round], sequences: Iterable[Sequence]
) -> Tasks:
    """`guests` come `with_challenges`. A founding that needs approval is listed for that."""
    if campaign.finished_at:
        return
    held_back = {each.crew_id for each in sequences if waivers.holds_back(each)}
    picking = {round_.picker_id: round_ for round_ in rounds}
    for crew in guests:
        who, marks = _guests([crew]), vars(crew)
        if crew.status == CrewStatus.FOUNDING and crew.pk not in held_back:
            yield f"Finish founding {who}", crew.get_absolute_url()
        if marks["unanswered"]:
            url = reverse("challenge", args=[marks["unanswered"]])
            yield f"Answer the challenge from {marks['challenged_by']} for {who}", url
        if round_ := picking.get(crew.pk):
            yield (
                f"Pick for {who} in the draft for round {round_.number}",
                round_.get_absolute_url(),
            )


def _guests(crews: Many[Crew]) -> str:
    if len(crews) > 1:
        return f"{len(crews)} guests"
    return f"{crews[0].name} ({'non-player' if crews[0].is_non_player else 'a guest’s'})"
