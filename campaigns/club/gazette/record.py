"""What the gazette is written from: the ledger, the approved reports, and the table at any time."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.utils import timezone

from campaigns.club.chronicle.fallen import Death, deaths_in
from campaigns.club.chronicle.periods import Period, periods, week_of
from campaigns.models import Battle, Campaign, Cycle
from campaigns.play.battles.selectors import battles_of
from campaigns.play.map.selectors import Change, atlas_of
from campaigns.play.rounds.selectors import is_over, with_progress
from campaigns.play.standings.table import Standings, Then, listed, standings
from rosters.history import Occasion, occasions
from rosters.models import Crew, Entry


@dataclass(frozen=True)
class Record:
    """Each part is read when it is first needed, and once."""

    campaign: Campaign

    @cached_property
    def cycles(self) -> dict[int | None, Cycle]:
        return {each.number: each for each in self.campaign.cycles.defer("opening")}

    @cached_property
    def periods(self) -> list[Period]:
        """Those with an edition: something has been fought in them, or they have ended."""
        ended = {number for number, cycle in self.cycles.items() if cycle.ended_at}
        return [
            each for each in periods(self.campaign, week_of) if each.battles or each.cycle in ended
        ]

    @cached_property
    def battles(self) -> dict[UUID, Battle]:
        return {each.pk: each for each in battles_of(self.campaign).defer("log")}

    @cached_property
    def crews(self) -> list[Crew]:
        return list(listed(self.campaign))

    @cached_property
    def deaths(self) -> list[Death]:
        return deaths_in(self.campaign)

    @cached_property
    def places_won(self) -> list[Change]:
        """In a game with places of its own. A holding's story is its battle's."""
        return atlas_of(self.campaign).changes if self.campaign.game.scoring.map else []

    @cached_property
    def _occasions(self) -> list[Occasion]:
        entries = Entry.objects.filter(crew__campaign=self.campaign)
        return occasions(entries, "totals_before", "totals_after")

    @cached_property
    def _rounds_over(self) -> set[int]:
        return {each.number for each in with_progress(self.campaign.rounds.all()) if is_over(each)}

    def is_over(self, period: Period) -> bool:
        if self.campaign.finished_at:
            return True
        if period.cycle:
            return period.cycle in self.cycles and bool(self.cycles[period.cycle].closed_at)
        if period.round:
            return period.round in self._rounds_over
        return period.key != week_of(self.campaign.local(timezone.now())).key

    def before(self, period: Period) -> Period | None:
        return dict(zip((p.key for p in self.periods[1:]), self.periods, strict=False)).get(
            period.key
        )

    def end_of(self, period: Period) -> datetime:
        cycle = self.cycles.get(period.cycle)
        if cycle and cycle.ended_at and cycle.closed_at:
            return cycle.closed_at
        later = self.periods[self.periods.index(period) + 1 :]
        starts = (self.battles[each.battles[0]].reported_at for each in later if each.battles)
        return min(starts, default=timezone.now())

    def has_in_it(self, period: Period, at: datetime) -> bool:
        earlier = self.before(period)
        return (not earlier or self.end_of(earlier) < at) and at <= self.end_of(period)

    def strength_before(self, battle: Battle, crew: Crew) -> int:
        """By the total that the game pairs crews by, or 0 if the ledger does not say."""
        entries = next((each.entries for each in self._occasions if each.source == battle.pk), [])
        key = self.campaign.game.scoring.strength
        return next((int(before.get(key, 0)) for pk, before, _ in entries if pk == crew.pk), 0)

    @cached_property
    def _tables(self) -> dict[str, Standings]:
        return {}

    def table_after(self, period: Period) -> Standings:
        if period.key not in self._tables:
            self._tables[period.key] = standings(self.campaign, self.crews, self._then(period))
        return self._tables[period.key]

    def _then(self, period: Period) -> Then:
        so_far = self.periods[: self.periods.index(period) + 1]
        counted, at = {pk for each in so_far for pk in each.battles}, self.end_of(period)
        totals: dict[UUID, Counter[str]] = defaultdict(Counter)
        for each in self._occasions:
            battle = self.battles.get(each.source)
            is_a_report = battle and battle.status != Battle.Status.VOID
            if each.source in counted if is_a_report else each.at <= at:
                for crew, before, after in each.entries:
                    earlier = before if crew in totals else {}
                    totals[crew].update(after)
                    totals[crew].subtract(earlier)
        return Then(at, {self.battles[pk].number for pk in counted}, totals)
