"""Undoing all that a report did."""

from collections import defaultdict

from django.db.models import QuerySet

from campaigns.access import Seat
from campaigns.battles import services as battles
from campaigns.corrections.ground import reroute
from campaigns.corrections.working import Correction, Effects, Ruling, came_after, correcting
from campaigns.cycles import turns
from campaigns.models import Battle, Sequence
from campaigns.rounds import fixtures
from campaigns.rounds.following import follow_wins
from rosters import deeds, ledger
from rosters.models import Crew, Entry
from rules.engine.changes import AddMark, Change, Edit, taken_back
from rules.engine.crew import CrewStatus
from rules.engine.reconcile import Way
from rules.engine.refusal import Conflict


def void(seat: Seat, battle: Battle, ruling: Ruling) -> Effects:
    with correcting(seat, ruling, came_after(battle.reported_at, battle.pk), battle) as correction:
        if battle.status == Battle.Status.VOID:
            raise Conflict(f"{battle} is already void.")
        battle.revision += 1
        key, reason = (
            ledger.Key(battle.pk, "void", battle.revision),
            f"{battle} voided: {ruling.reason}",
        )
        if battle.stake and battle.stake_taker:
            taker, holder = battle.stake_taker, battle.stake_holder
            reroute(correction, battle.stake, taker, holder, battle.reported_at, key, reason)
            battle.stake_taker = None
        take_back(correction, Entry.objects.filter(source=battle.pk))
        correction.post(lambda crew: (key, reason))

        unfinished = battle.sequences.exclude(status=Sequence.Status.FINISHED)
        unfinished.update(status=Sequence.Status.CANCELLED)
        battle.status = Battle.Status.VOID
        battles.log(seat, battle, f"Voided the report: {ruling.reason}")
        crews = [side.crew for side in battles.sides_of(battle)]
        for crew in crews:
            turns.follow_status(crew, battle)
        fixtures.follow_verdict(battle)
        follow_wins(seat.campaign)
        battle.stories.all().delete()
        between = " and ".join(crew.name for crew in crews)
        news = f"{seat.name} voided {str(battle).lower()}, between {between} ({ruling.reason})"
        correction.announce(news, crews, battle)
    return correction.effects


def take_back(correction: Correction, entries: QuerySet[Entry]) -> None:
    """Undo what some entries did, but for moving ground."""
    done: dict[Crew, list[Change]] = defaultdict(list)
    for entry in entries.select_related("crew"):
        done[entry.crew] += (c for c in deeds.own_changes(entry) if not deeds.moves_ground(c))
    for crew, changes in done.items():
        wanted = [
            each for each in taken_back(changes) if not _stays_retired(correction, crew, each)
        ]
        if _has_fought_since(crew, entries):
            # An absence that this battle cleared would have been served in the next.
            wanted = [c for c in wanted if not (isinstance(c, AddMark) and c.mark.passes)]
        correction.of(crew).take(wanted)


def _has_fought_since(crew: Crew, entries: QuerySet[Entry]) -> bool:
    stands = crew.campaign.battles.exclude(status=Battle.Status.VOID).values("pk")
    fought = crew.entries.filter(purpose=Sequence.Kind.BATTLE, source__in=stands)
    return fought.exclude(pk__in=entries).filter(pk__gt=entries.earliest("pk").pk).exists()


def _stays_retired(correction: Correction, crew: Crew, change: Change) -> bool:
    """A crew that another now follows cannot come back."""
    returns = isinstance(change, Edit) and change.old == CrewStatus.RETIRED
    if returns and change.subject == str(crew.pk) and hasattr(crew, "successor"):
        text = f"{crew.successor} now follows {crew.name}, which stays retired."
        correction.consequences.ask(f"retired:{crew.pk}", text, {Way.KEEP: "Keep it so"})
        return True
    return False
