"""Each crew's stored `Standing`. Whatever changes an approved battle's sides calls `recount`."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Battle, Campaign, Side, Standing
from rosters.models import Crew
from web.prepared import prepared

# A crew's id, then the number of an approved battle, and its result and tallies there.
Part = tuple[UUID, int, str, dict[str, int]]


def recount(crews: Collection[Crew]) -> None:
    """The caller holds the campaign's lock."""
    Standing.objects.bulk_create(
        counted(crews, _parts_of(list(crews))),
        update_conflicts=True,
        unique_fields=["crew"],
        update_fields=["results", "tallies"],
    )


def counted(crews: Iterable[Crew], parts: Iterable[Part]) -> list[Standing]:
    found = {crew.pk: Standing(crew_id=crew.pk) for crew in crews}
    for crew_id, number, result, tallies in parts:
        standing = found[crew_id]
        standing.results.append([number, result])
        for measure, amount in tallies.items():
            standing.tallies[measure] = standing.tallies.get(measure, 0) + amount
    return list(found.values())


def stored(crew: Crew) -> Standing:
    """A crew that has not fought may have none."""
    return getattr(crew, "standing", None) or Standing(crew_id=crew.pk)


def faults_in(crew: Crew) -> Iterator[str]:
    kept, due = stored(crew), counted([crew], _parts_of([crew]))[0]
    if kept.results != due.results:
        yield f"its results are stored as {kept.results}, but its battles give {due.results}"
    if kept.tallies != due.tallies:
        yield f"its tallies are stored as {kept.tallies}, but its battles give {due.tallies}"


def parts_in(campaign: Campaign) -> list[Part]:
    return list(_parts().filter(battle__campaign=campaign))


@prepared
def _parts_of(crews: list[Crew]) -> QuerySet[Side, Any]:
    return _parts().filter(crew__in=crews)


def _parts() -> QuerySet[Side, Any]:
    sides = Side.objects.filter(battle__status=Battle.Status.APPROVED)
    return sides.order_by("battle__number", "pk").values_list(
        "crew", "battle__number", "result", "tallies"
    )
