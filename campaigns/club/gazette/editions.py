"""A front page: a period's stories as the arbitrator has left them, its table, and what is next."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from django.db.models import Q
from django.http import Http404
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.club.chronicle.chapters import headlines
from campaigns.club.chronicle.periods import Period
from campaigns.club.gazette.record import Record
from campaigns.club.gazette.stories import Story, movement, stories_of
from campaigns.core.pictures.selectors import gallery_of
from campaigns.models import Campaign, Challenge, Picture, Rewrite
from campaigns.play.cycles.timetable import cycles_ahead
from campaigns.play.rounds import selectors as rounds
from campaigns.play.standings.table import Row
from web.markdown import to_html
from web.names import in_a_list

EDITORIAL = "editorial"
COLUMNS, TABLE_ROWS, MOST_BRIEFS = 6, 10, 10


@dataclass(frozen=True)
class Edition:
    record: Record
    period: Period

    @property
    def campaign(self) -> Campaign:
        return self.record.campaign

    def get_absolute_url(self) -> str:
        return reverse("gazette", args=[self.campaign.pk, self.period.key])

    @property
    def number(self) -> int:
        return self.record.periods.index(self.period) + 1

    @property
    def is_final(self) -> bool:
        return self.record.is_over(self.period)

    @property
    def at(self) -> datetime:
        return self.record.end_of(self.period)

    @cached_property
    def as_written(self) -> list[Story]:
        return stories_of(self.record, self.period)

    @cached_property
    def rewrites(self) -> dict[str, Rewrite]:
        return {each.story: each for each in self.campaign.rewrites.filter(edition=self.period.key)}

    @cached_property
    def stories(self) -> list[Story]:
        pairs = ((story, self.rewrites.get(story.key, Rewrite())) for story in self.as_written)
        return [
            replace(story, headline=own.headline or story.headline, text=own.text or story.text)
            for story, own in pairs
            if not own.is_cut
        ]

    @property
    def lead(self) -> Story | None:
        return next(iter(self.stories), None)

    @property
    def headline(self) -> str:
        return self.lead.headline if self.lead else self.period.title

    @property
    def columns(self) -> list[Story]:
        return self.stories[1 : 1 + COLUMNS]

    @property
    def editorial(self) -> SafeString | None:
        own = self.rewrites.get(EDITORIAL)
        return to_html(own.text) if own and own.text else None

    @cached_property
    def briefs(self) -> list[str]:
        """The lesser stories, then what the rules announced of anyone who has no story."""
        period = self.period
        told = tuple(f"{s.fighter.name} of {s.crew}" for s in self.as_written if s.fighter)
        news = headlines(self.campaign, period.battles, [period.cycle])
        rest = [line for key in (*period.battles, period.cycle) for line in news[key]]
        lesser = [story.text for story in self.stories[1 + COLUMNS :]]
        return [*lesser, *(line for line in rest if not line.startswith(told))][:MOST_BRIEFS]

    @cached_property
    def picture(self) -> Picture | None:
        """Of the lead story's fighter, or else its battle, or else its crew."""
        lead, pictures = self.lead, gallery_of(self.campaign)
        if not lead:
            return None
        wanted = [
            (lead.fighter, Q(fighter=lead.fighter)),
            (lead.battle, Q(side__battle=lead.battle)),
            (lead.crew, Q(crew=lead.crew, kind=Picture.Kind.BANNER)),
        ]
        return next(filter(None, (pictures.filter(of).first() for it, of in wanted if it)), None)

    @property
    def table(self) -> list[tuple[Row, int]]:
        return movement(self.record, self.period)[:TABLE_ROWS]

    @property
    def next_up(self) -> list[str]:
        return [] if self.campaign.finished_at else list(self._next_up())[:MOST_BRIEFS]

    def _next_up(self) -> Iterator[str]:
        campaign, period, cycles = self.campaign, self.period, self.record.cycles
        if period.cycle and (following := cycles.get(period.cycle + 1)):
            yield f"{following}: {following.phase_name}."
        elif period.cycle:
            for planned in cycles_ahead(campaign)[:1] if period.cycle in cycles else ():
                yield f"Cycle {period.cycle + 1}: {planned.phase.name}."
        elif period.round:
            for line in rounds.lines(campaign, [*campaign.rounds.filter(number=period.round + 1)]):
                yield f"Round {period.round + 1}."
                yield from (f"{in_a_list(match.crews)} meet." for match in line.matches)
        if period == self.record.periods[-1]:
            waiting = campaign.challenges.filter(status__in=Challenge.OPEN)
            yield from (
                f"{c}." for c in waiting.select_related("challenger", "challenged", "stake")
            )


def editions_of(campaign: Campaign) -> list[Edition]:
    """Newest first. None is written until it is read."""
    record = Record(campaign)
    return [Edition(record, period) for period in reversed(record.periods)]


def edition_of(campaign: Campaign, key: str) -> Edition:
    for edition in editions_of(campaign):
        if edition.period.key == key:
            return edition
    raise Http404
