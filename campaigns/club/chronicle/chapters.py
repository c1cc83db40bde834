"""The season as a story: approved battles and the rules' headlines, by cycle, round or month."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from campaigns.club.chronicle.periods import Period, periods
from campaigns.core.pictures.selectors import gallery_of
from campaigns.models import Battle, Campaign, Picture, Sequence, Turn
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
    pictures: list[Picture]


@dataclass(frozen=True)
class Chapter:
    """`news` is what happened away from the table."""

    title: str
    accounts: list[Account]
    news: list[str]


def contents(campaign: Campaign) -> list[Period]:
    """A cycle in which nothing happened has no chapter."""
    found = periods(campaign)
    news = headlines(campaign, [], [each.cycle for each in found if not each.battles])
    return [each for each in found if each.battles or news[each.cycle]]


def chapters(campaign: Campaign, headings: Collection[Period]) -> list[Chapter]:
    fought = [pk for heading in headings for pk in heading.battles]
    news = headlines(campaign, fought, [heading.cycle for heading in headings])
    tales = defaultdict(list)
    for tale in Tale.objects.filter(side__battle__in=fought).select_related("by", "side__crew"):
        tales[tale.side.battle_id].append(tale)
    seen = defaultdict(list)
    for picture in gallery_of(campaign).filter(side__battle__in=fought).reverse():
        seen[picture.side and picture.side.battle_id].append(picture)
    accounts = {
        each.pk: Account(
            each, headline(each, [*each.sides.all()]), news[each.pk], tales[each.pk], seen[each.pk]
        )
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


def headlines(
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
