"""Who did what: the ledger, the battles' logs and the feed, merged and newest first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.urls import reverse

from campaigns.club.history.kinds import Kind, classified
from campaigns.models import Campaign, Cycle
from campaigns.play.battles.selectors import EVENTS
from rosters.history import chapters_of
from rosters.models import Crew, Entry
from rules.engine.refusal import Refusal
from rules.site.summary import Told


@dataclass(frozen=True)
class Filters:
    """`person` is a username. The days are the campaign's own, and both are included."""

    crew: Crew | None = None
    person: str = ""
    kind: str = ""
    cycle: int | None = None
    since: date | None = None
    until: date | None = None


@dataclass(frozen=True)
class Event:
    """One that comes from the ledger has its `entry`, and the `lines` that put it in words."""

    at: datetime
    kind: str
    text: str = ""
    by: str = ""
    crew_id: UUID | None = None
    battle_id: UUID | None = None
    entry_id: int | None = None
    crew: Crew | None = None
    entry: Entry | None = None
    lines: list[tuple[str, Told]] = field(default_factory=list)

    @property
    def url(self) -> str:
        if self.battle_id:
            return reverse("battle", args=[self.battle_id])
        return reverse("crew", args=[self.crew_id]) if self.crew_id else ""


class History(Sequence[Event]):
    """The events that pass some filters. Only those that are read are put into words."""

    def __init__(self, campaign: Campaign, filters: Filters) -> None:
        self.campaign, self.filters = campaign, filters
        self.first, self.last = _days(campaign, filters)
        self.during_cycle = _during_cycle(campaign, filters.cycle)
        found = [*self._entries(), *self._logs(), *self._feed()]
        self.events = sorted(found, key=lambda event: event.at)[::-1]

    def __len__(self) -> int:
        return len(self.events)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._in_words(self.events[index])
        return self._in_words([self.events[index]])[0]

    def _entries(self) -> Iterator[Event]:
        wanted = self.filters
        entries = classified(Entry.objects.filter(crew__campaign=self.campaign))
        asked = _given(crew=wanted.crew, by__username=wanted.person, kind=wanted.kind)
        rows: Any = entries.filter(asked, self._period("battle_cycle"))
        for pk, at, kind, crew_id, source, battle in rows.values_list(
            "pk", "at", "kind", "crew", "source", "battle_number"
        ):
            yield Event(at, kind, crew_id=crew_id, battle_id=battle and source, entry_id=pk)

    def _logs(self) -> Iterator[Event]:
        wanted = self.filters
        if wanted.kind not in ("", Kind.REPORT):
            return
        asked = _given(sides__crew=wanted.crew, cycle_number=wanted.cycle)
        for battle in self.campaign.battles.filter(asked).only("campaign", "number", "log"):
            for line in EVENTS.validate_python(battle.log):
                too_early = self.first and line.at < self.first
                too_late = self.last and line.at > self.last
                if wanted.person in ("", line.by) and not too_early and not too_late:
                    text = f"{battle}: {line.text}"
                    yield Event(line.at, Kind.REPORT, text, line.by, battle_id=battle.pk)

    def _feed(self) -> Iterator[Event]:
        wanted = self.filters
        if wanted.kind not in ("", Kind.NEWS):
            return
        items = self.campaign.feed.filter(self._period("battle__cycle_number"))
        if wanted.crew:
            fought = Q(crew=None, battle__in=wanted.crew.sides.values("battle"))
            items = items.filter(Q(crew=wanted.crew) | fought)
        if wanted.person:
            items = items.filter(by__username=wanted.person)
        for item in items.reverse():
            yield Event(item.at, Kind.NEWS, item.text, "", item.crew_id, item.battle_id)

    def _period(self, battle_cycle: str) -> Q:
        """Whatever a battle caused belongs to that battle's cycle, whenever it happened."""
        days = _given(at__gte=self.first, at__lte=self.last)
        if self.filters.cycle is None:
            return days
        apart_from_battles = Q(**{f"{battle_cycle}__isnull": True}) & self.during_cycle
        return days & (Q(**{battle_cycle: self.filters.cycle}) | apart_from_battles)

    def _in_words(self, events: list[Event]) -> list[Event]:
        crews = self.campaign.crews.in_bulk({event.crew_id for event in events if event.crew_id})
        entries = Entry.objects.filter(pk__in=[e.entry_id for e in events if e.entry_id])
        chapters = chapters_of(list(entries.select_related("by")), self.campaign.game.counters)
        by_entry = {chapter.entry.pk: chapter for chapter in chapters}

        def told(event: Event) -> Event:
            event = replace(event, crew=crews[event.crew_id] if event.crew_id else None)
            if event.entry_id is None:
                return event
            entry, lines = by_entry[event.entry_id].entry, by_entry[event.entry_id].lines
            by = entry.by.username if entry.by else "Aftermath"
            return replace(event, text=entry.reason, by=by, entry=entry, lines=lines)

        return [told(event) for event in events]


def _given(**lookups: object) -> Q:
    return Q(**{lookup: value for lookup, value in lookups.items() if value})


def _days(campaign: Campaign, filters: Filters) -> tuple[datetime | None, datetime | None]:
    since, until, zone = filters.since, filters.until, ZoneInfo(campaign.time_zone)
    for name, day in (("since", since), ("until", until)):
        if day and not 2000 <= day.year < 3000:
            raise Refusal("Give a year between 2000 and 2999.", field=name)
    if since and until and until < since:
        raise Refusal("The last day comes before the first.", field="until")
    return (
        datetime.combine(since, time.min, zone) if since else None,
        datetime.combine(until, time.max, zone) if until else None,
    )


def _during_cycle(campaign: Campaign, number: int | None) -> Q:
    if number is None:
        return Q()
    closed = dict(Cycle.objects.filter(campaign=campaign).values_list("number", "closed_at"))
    if number not in closed:
        raise Refusal(f"There has been no cycle {number}.", field="cycle")
    return _given(at__gt=closed.get(number - 1), at__lte=closed[number])
