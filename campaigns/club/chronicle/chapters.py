"""The season as a story: approved battles and the rules' headlines, by cycle, round or month."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import F

from campaigns.models import Battle, Campaign, Sequence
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
    accounts: list[Account] = field(default_factory=list)
    news: list[str] = field(default_factory=list)


def chapters(campaign: Campaign) -> list[Chapter]:
    news, tales = _headlines(campaign), defaultdict(list)
    told = Tale.objects.filter(side__battle__campaign=campaign)
    for tale in told.select_related("by", "side__crew"):
        tales[tale.side.battle_id].append(tale)
    found: dict[object, Chapter] = {}
    for cycle in campaign.cycles.defer("opening"):
        found[cycle.number] = Chapter(f"{cycle}: {cycle.phase_name}", news=news[cycle.number])
    battles = battles_of(campaign).filter(status=Battle.Status.APPROVED).defer("log")
    for battle in battles.annotate(round=F("fixture__round__number")).order_by("number"):
        title = _title(battle)
        chapter = found.setdefault(battle.cycle_number or title, Chapter(title))
        line = headline(battle, list(battle.sides.all()))
        chapter.accounts.append(Account(battle, line, news[battle.pk], tales[battle.pk]))
    return [chapter for chapter in found.values() if chapter.accounts or chapter.news]


def rosters(campaign: Campaign, crews: Iterable[Crew]) -> list[tuple[Crew, Sheet]]:
    """Each crew as it is now. Replaying the ledger takes one query for any number of them."""
    entries: dict[UUID, list[Entry]] = defaultdict(list)
    for entry in Entry.objects.filter(crew__campaign=campaign).only("crew", "changes"):
        entries[entry.crew_id].append(entry)
    game, book = campaign.game, campaign.rulebook
    return [(crew, sheet_of(replayed(crew, entries[crew.pk]), game, book)) for crew in crews]


def _headlines(campaign: Campaign) -> dict[object, list[str]]:
    """By battle id, or by cycle number."""
    finished = campaign.sequences.filter(status=Sequence.Status.FINISHED).exclude(
        kind=Sequence.Kind.FOUNDING
    )
    news: dict[object, list[str]] = defaultdict(list)
    for battle_id, cycle, transcript in finished.order_by("crew__created_at", "kind").values_list(
        "battle", "turn__cycle__number", "transcript"
    ):
        news[battle_id or cycle] += headlines_in(transcript)
    return news


def _title(battle: Battle) -> str:
    if battle.cycle_number:
        return f"Cycle {battle.cycle_number}"
    if number := vars(battle)["round"]:
        return f"Round {number}"
    return f"{battle.reported_at.astimezone(ZoneInfo(battle.campaign.time_zone)):%B %Y}"
