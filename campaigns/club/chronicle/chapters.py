"""The season as a story: approved battles and the rules' headlines, by cycle, round or month."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Q

from campaigns.models import Battle, Campaign, Sequence, Turn
from campaigns.models.post import Tale
from campaigns.play.battles.selectors import battles_of, headline
from campaigns.play.crews.sheets import Sheet, sheet_of
from rosters.history import replayed
from rosters.models import Crew, Entry
from rules.site.transcripts import headlines_in


@dataclass(frozen=True)
class Account:
    battle: Battle
    headline: str
    news: list[str]
    tales: list[Tale]


@dataclass(frozen=True)
class Chapter:
    """`news` is what happened away from the table."""

    title: str
    accounts: list[Account]
    news: list[str]


@dataclass(frozen=True)
class Heading:
    """A chapter before it is read: its title, its approved battles, and its cycle if it is one."""

    title: str
    cycle: int | None
    battles: list[UUID] = field(default_factory=list)


def contents(campaign: Campaign) -> list[Heading]:
    """A cycle in which nothing happened has no chapter."""
    found: dict[object, Heading] = {
        number: Heading(f"Cycle {number}: {phase}", number)
        for number, phase in campaign.cycles.values_list("number", "phase_name")
    }
    approved = campaign.battles.filter(status=Battle.Status.APPROVED).order_by("number")
    for pk, cycle in approved.filter(cycle_number__gt=0).values_list("pk", "cycle_number"):
        found.setdefault(cycle, Heading(f"Cycle {cycle}", cycle)).battles.append(pk)
    others, zone = approved.exclude(cycle_number__gt=0), ZoneInfo(campaign.time_zone)
    for pk, number, at in others.values_list("pk", "fixture__round__number", "reported_at"):
        title = f"Round {number}" if number else f"{at.astimezone(zone):%B %Y}"
        found.setdefault(title, Heading(title, None)).battles.append(pk)
    quiet = [each.cycle for each in found.values() if not each.battles]
    news = _headlines(campaign, [], quiet)
    return [each for each in found.values() if each.battles or news[each.cycle]]


def chapters(campaign: Campaign, headings: Collection[Heading]) -> list[Chapter]:
    fought = [pk for heading in headings for pk in heading.battles]
    news = _headlines(campaign, fought, [heading.cycle for heading in headings])
    tales = defaultdict(list)
    for tale in Tale.objects.filter(side__battle__in=fought).select_related("by", "side__crew"):
        tales[tale.side.battle_id].append(tale)
    accounts = {
        each.pk: Account(each, headline(each, [*each.sides.all()]), news[each.pk], tales[each.pk])
        for each in battles_of(campaign).filter(pk__in=fought).defer("log")
    }
    return [
        Chapter(heading.title, [accounts[pk] for pk in heading.battles], news[heading.cycle])
        for heading in headings
    ]


def rosters(campaign: Campaign, crews: Iterable[Crew]) -> list[tuple[Crew, Sheet]]:
    """Each crew as it is now. Replaying the ledger takes one query for any number of them."""
    entries: dict[UUID, list[Entry]] = defaultdict(list)
    for entry in Entry.objects.filter(crew__campaign=campaign).only("crew", "changes"):
        entries[entry.crew_id].append(entry)
    game, book = campaign.game, campaign.rulebook
    return [(crew, sheet_of(replayed(crew, entries[crew.pk]), game, book)) for crew in crews]


def _headlines(
    campaign: Campaign, battles: Collection[UUID], cycles: Collection[int | None]
) -> dict[object, list[str]]:
    """By battle id, or by cycle number."""
    turns = Turn.objects.filter(cycle__campaign=campaign, cycle__number__in=cycles)
    finished = Sequence.objects.filter(
        Q(battle__in=battles) | Q(turn__in=turns), status=Sequence.Status.FINISHED
    )
    news: dict[object, list[str]] = defaultdict(list)
    for battle_id, cycle, transcript in finished.order_by("crew__created_at", "kind").values_list(
        "battle", "turn__cycle__number", "transcript"
    ):
        news[battle_id or cycle] += headlines_in(transcript)
    return news
