"""Reading club nights: who is coming, and who sits where."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Attendance, Battle, Campaign, Night, Seat
from rosters.models import Crew
from web.names import Alphabetical

LASTS = timedelta(hours=6)


@dataclass(frozen=True)
class NightTable:
    """Its `battle` is its report, unless that is void."""

    number: int
    crews: list[Crew]
    battle: Battle | None

    def __str__(self) -> str:
        return " v ".join(crew.name for crew in self.crews)


@dataclass(frozen=True)
class Evening:
    """A night as it stands. `earlier` are the tables of the sittings before this one."""

    night: Night
    coming: list[Crew]
    away: list[Crew]
    unsaid: list[Crew]
    tables: list[NightTable]
    sitting_out: list[Crew]
    earlier: list[NightTable]

    @property
    def is_paired(self) -> bool:
        return bool(self.tables or self.sitting_out)

    @property
    def waiting(self) -> list[Crew]:
        """Those who have come since it was paired, or whose opponent has gone."""
        placed = {*self.sitting_out, *(crew for table in self.tables for crew in table.crews)}
        return [crew for crew in self.coming if crew not in placed] if self.is_paired else []

    @property
    def needs_a_third(self) -> bool:
        """Whether somebody is left over, and there are two who could take them in."""
        free = len(self.waiting) + len(self.sitting_out) if self.is_paired else len(self.coming)
        has_room = any(len(table.crews) == 2 and not table.battle for table in self.tables)
        return free % 2 == 1 and (free > 1 or has_room)

    @property
    def text(self) -> str:
        """For any chat."""
        lines = [f"Club night, {self.night}" + f", {self.night.place}" * bool(self.night.place)]
        for table in self.tables:
            named = (f"{crew.name} ({crew.player})" for crew in table.crews)
            lines.append(f"Table {table.number}: {' v '.join(named)}")
        others = {"Sitting out": self.sitting_out, "Waiting for a table": self.waiting}
        if not self.is_paired:
            others = {"Coming": self.coming, "Away": self.away, "Yet to say": self.unsaid}
        lines += [f"{k}: {', '.join(map(str, crews))}" for k, crews in others.items() if crews]
        return "\n".join(lines)


def evening_of(night: Night) -> Evening:
    crews = list(
        night.campaign.crews.entered().select_related("owner").order_by(Alphabetical("name"))
    )
    said = dict(night.attendance.values_list("crew", "is_coming"))
    seats: dict[tuple[int, int | None], list[Seat]] = defaultdict(list)
    for seat in night.seats.select_related("crew__owner", "battle").order_by(
        "sitting", "table", "pk"
    ):
        seats[seat.sitting, seat.table].append(seat)
    tables: dict[bool, list[NightTable]] = {True: [], False: []}
    for (sitting, number), together in seats.items():
        battle = together[0].battle
        battle = battle if battle and battle.status != Battle.Status.VOID else None
        if number is not None:
            table = NightTable(number, [seat.crew for seat in together], battle)
            tables[sitting == night.sitting].append(table)
    return Evening(
        night,
        coming=[crew for crew in crews if said.get(crew.pk)],
        away=[crew for crew in crews if said.get(crew.pk) is False],
        unsaid=[crew for crew in crews if crew.pk not in said],
        tables=tables[True],
        sitting_out=[seat.crew for seat in seats[night.sitting, None]],
        earlier=tables[False],
    )


def upcoming() -> QuerySet[Night]:
    """Soonest first, from any that is on now."""
    return Night.objects.filter(starts_at__gt=upcoming_since())


def upcoming_since() -> datetime:
    return timezone.now() - LASTS


def with_next_night(crews: QuerySet[Crew], since: datetime) -> QuerySet[Crew]:
    """Mark each crew with its campaign's next night and whether it has answered, in its query."""
    nights = Night.objects.filter(campaign=OuterRef("campaign"), starts_at__gt=since)[:1]
    crews = crews.annotate(
        next_night=Subquery(nights.values("pk")), next_night_at=Subquery(nights.values("starts_at"))
    )
    answer = Attendance.objects.filter(crew=OuterRef("pk"), night=OuterRef("next_night"))
    return crews.annotate(has_answered=Exists(answer))


def next_night(campaign: Campaign, crews: Iterable[Crew]) -> Night | None:
    """As far as any of a campaign's crews, loaded `with_next_night`, knows it."""
    for marks in map(vars, crews):
        if marks["next_night"]:
            return Night(
                id=marks["next_night"], campaign=campaign, starts_at=marks["next_night_at"]
            )
    return None


def questions(campaign: Campaign, crews: Iterable[Crew]) -> Iterator[tuple[str, str, str]]:
    """For crews loaded `with_next_night`: what to ask, its page, and where the answer goes."""
    unsaid = [crew for crew in crews if crew.is_in_play and not vars(crew)["has_answered"]]
    if night := next_night(campaign, unsaid):
        yield f"Are you coming on {night}?", night.get_absolute_url(), answer_url(night)


def answer_url(night: Night) -> str:
    return reverse("attend", args=[night.pk])
