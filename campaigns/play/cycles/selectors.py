"""Reading a cycle: who is where, and a crew's income statement."""

from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from campaigns.models import Battle, Cycle, Job, Sequence, Side, Turn
from campaigns.play.cycles import turns
from rosters.freezing import thaw
from rosters.models import Crew
from rules.site.summary import Told, names_in, tell
from web.names import Alphabetical


@dataclass(frozen=True)
class Progress:
    """`held_by` are the reports that keep a turn from starting; `failing` marks a stuck job."""

    turn: Turn
    held_by: list[Battle]
    failing: bool


def progress(cycle: Cycle) -> list[Progress]:
    sides = Side.objects.filter(battle__in=turns.outstanding_battles(cycle))
    held = list(sides.select_related("battle"))
    for side in held:
        side.battle.campaign = cycle.campaign
    failing = Exists(Job.objects.filter(turn=OuterRef("pk"), done_at=None, failures__gt=0))
    return [
        Progress(
            turn,
            [side.battle for side in held if side.crew_id == turn.crew_id and not turn.begun],
            turn.failing,
        )
        for turn in cycle.turns.select_related("crew__owner").annotate(failing=failing)
    ]


def stamp(cycle: Cycle) -> str:
    """Changes with the campaign, and when a job fails, which rolls its own change back."""
    failing = Job.objects.filter(turn__cycle=cycle, failures__gt=0)
    return f"{cycle.campaign.version}-{failing.count()}"


def yet_to_fight(cycle: Cycle) -> list[Crew]:
    if not cycle.has_battles:
        return []
    battles = cycle.campaign.battles.filter(cycle_number=cycle.number)
    crews = cycle.campaign.crews.competing().select_related("owner").order_by(Alphabetical("name"))
    return list(crews.exclude(sides__battle__in=battles.exclude(status=Battle.Status.VOID)))


@dataclass(frozen=True)
class Statement:
    """What the jobs did for a crew, line by line, and the sum of each counter they moved."""

    lines: list[tuple[str, Told]]
    sums: list[tuple[str, int]]


def statement(cycle: Cycle, turn: Turn) -> Statement:
    counters = cycle.campaign.game.counters
    jobs = turn.sequences.filter(kind__in=[Sequence.Kind.INCOME, Sequence.Kind.RANKS])
    lines, sums = [], {key: 0 for key, counter in counters.items() if not counter.working}
    for sequence in jobs.select_related("start", "entry").order_by("kind"):
        names = names_in(thaw(sequence.start)) if sequence.start else {}
        for change in sequence.changes:
            if told := tell(change, str(turn.crew_id), names, counters):
                lines.append((names.get(told.about[0], ""), told))
                if change.op == "adjust":
                    sums[change.counter] += change.by
    return Statement(lines, [(counters[key].label, total) for key, total in sums.items() if total])
