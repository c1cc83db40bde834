"""A report's life: each side confirms or disputes, then it is approved or returned."""

from collections import Counter, defaultdict

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from campaigns.core.access import Actor
from campaigns.core.feed import announce, announce_headlines, tell_officials, tell_players
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import Topic, broadcast, notify
from campaigns.models import Approval, Battle, FeedItem, Role, Sequence, Side
from campaigns.play.battles import stakes
from campaigns.play.battles.misfits import misfits
from campaigns.play.battles.selectors import headline
from campaigns.play.bounties import paying
from campaigns.play.cycles import turns
from campaigns.play.rounds import fixtures
from campaigns.play.rounds.following import follow_wins
from campaigns.play.standings.counting import recount
from campaigns.sequences import services as sequences
from rosters.models import Crew
from rules.engine.facts import Result
from rules.engine.refusal import Conflict, Refusal
from rules.engine.transcript import TALLIES
from web.prepared import first, prepared

Status = Battle.Status
REPORTED = "Reported the result."


def confirm(actor: Actor, battle: Battle, crew: Crew) -> Sequence:
    """Agree to the result, and start or resume that crew's sequence.

    A crew that was still getting ready is handed that sequence to finish first.
    """
    actor.must_control(crew)
    with locked(actor.campaign, battle, crew):
        side = side_of(battle, crew)
        if side.finished or battle.status != Status.APPROVED:
            check_unsettled(battle)
        stakes.check_still_there(battle)
        if battle.is_forfeit:
            raise Conflict(f"{battle} was a forfeit, so there is nothing to write up.")
        if side.finished and not write_ups(battle).filter(crew=crew, start__isnull=False).exists():
            _take_up(actor, battle, crew)
        if not side.finished and not crew.is_non_player:
            turns.check_free_to_fight(crew, battle)
            check_earlier_battles_finished(battle, crew)
        getting_ready = crew.sequences.filter(battle=battle, kind=Sequence.Kind.PREPARING)
        if unfinished := getting_ready.filter(status=Sequence.Status.OPEN).first():
            return unfinished
        sequence = sequences.begin(crew, Sequence.Kind.BATTLE, battle=battle)
        if not side.confirmed:
            battle.sides.filter(pk=side.pk).update(confirmed=True, dispute="")
            settle(actor, battle, f"Confirmed the result for {crew.name}.")
        return sequence


def _take_up(actor: Actor, battle: Battle, crew: Crew) -> None:
    """A non-player's side counts as finished, unless the arbitrator chooses to write it up."""
    if not crew.is_non_player:
        raise Conflict(f"{battle} went on without {crew.name}. The arbitrator can reopen it.")
    if not crew.fighters.filter(struck=False).exists():
        raise Conflict(f"{crew.name} have no roster, so there is nothing to write up.")
    battle.sides.filter(crew=crew).update(finished=False)
    settle(actor, battle, f"Began a sequence for {crew.name}.")


def dispute(actor: Actor, battle: Battle, crew: Crew, reason: str) -> None:
    actor.must_control(crew)
    with locked(actor.campaign, battle):
        side = side_of(battle, crew)
        check_unsettled(battle)
        if side.finished and not battle.is_forfeit:
            raise Conflict(f"{crew.name} has finished. Edit the result, or ask the arbitrator.")
        if not reason:
            raise Refusal("Say what is wrong with the result.", field="reason")
        if side.dispute == reason:
            return
        battle.sides.filter(pk=side.pk).update(confirmed=False, dispute=reason)
        begun = write_ups(battle).filter(crew=crew, status=Sequence.Status.OPEN)
        begun.update(status=Sequence.Status.SHELVED)
        settle(actor, battle, f"Disputed the result for {crew.name}: {reason}", unusual=True)
        tell_officials(
            actor, f"{crew.name} dispute {str(battle).lower()}: {reason}", battle.get_absolute_url()
        )


def go_on_without(actor: Actor, battle: Battle, crew: Crew, reason: str) -> None:
    """Close a side that will never finish. The result stands for it, and its roster is left be."""
    with locked(actor.campaign, battle):
        side = side_of(battle, crew)
        if side.finished or battle.is_scheduled or battle.status == Status.VOID:
            raise Conflict(f"{battle} is not waiting for {crew.name}.")
        stakes.check_still_there(battle)
        own = write_ups(battle).filter(crew=crew)
        own.filter(status=Sequence.Status.OPEN).update(status=Sequence.Status.SHELVED)
        own.filter(status=Sequence.Status.REOPENED).update(status=Sequence.Status.FINISHED)
        battle.sides.filter(pk=side.pk).update(finished=True, confirmed=True, dispute="")
        settle(actor, battle, f"Went on without {crew.name}: {reason}", unusual=True)
        news = f"{battle} went on without your report: {reason}"
        notify(actor.campaign, [crew.owner_id], news, battle.get_absolute_url())


def side_finished(actor: Actor, battle: Battle, crew: Crew) -> None:
    battle.campaign = actor.campaign
    stakes.check_still_there(battle)
    battle.sides.filter(crew=crew).update(finished=True, confirmed=True, dispute="")
    is_amended = battle.status == Status.APPROVED
    settle(actor, battle, f"Finished the sequence for {crew.name}.", unusual=is_amended)
    if battle.status == Status.SUBMITTED:
        _warn_of_misfits(actor, battle)
    if is_amended:
        tell_officials(
            actor,
            f"{crew.name} corrected their side of {str(battle).lower()}.",
            battle.get_absolute_url(),
        )


def _warn_of_misfits(actor: Actor, battle: Battle) -> None:
    sides = sides_of(battle)
    if found := misfits(battle, sides):
        officials = actor.campaign.members.filter(role__in=[Role.ARBITRATOR, Role.DEPUTY])
        users = {*officials.values_list("user", flat=True), *(s.crew.owner_id for s in sides)}
        news = f"The reports of {str(battle).lower()} do not fit. {' '.join(found)}"
        notify(actor.campaign, users, news, battle.get_absolute_url())


def approve(actor: Actor, battle: Battle, revision: int | None = None) -> None:
    """Make a report count. `revision`, if given, is the one that the arbitrator looked at."""
    with locked(actor.campaign, battle):
        check_unsettled(battle, revision)
        if battle.status != Status.SUBMITTED:
            raise Conflict("Every side must finish its report first.")
        if earlier := first(_unsettled_before(battle, battle.number)):
            raise Conflict(f"Reports are approved in order: settle {earlier} first.")
        stakes.check_still_there(battle)
        battle.sides.update(confirmed=True)  # A forfeit may be approved without the loser's word.
        battle.status, sides = Status.APPROVED, sides_of(battle)
        if battle.is_forfeit:
            stakes.move(actor, battle, sides)
        log(actor, battle, "Approved the report.")
        recount([side.crew for side in sides])
        result, url = headline(battle, sides), battle.get_absolute_url()
        announce(actor.campaign, result, battle=battle, kind=FeedItem.Kind.RESULT)
        tell_players(actor, sides, f"{battle} is approved. {result}", url)
        broadcast(actor.campaign, Topic.RESULTS, result, url)
        announce_headlines(actor.campaign, _with_entries(battle))
        paying.pay(actor, battle)
        fixtures.follow_verdict(battle)


def send_back(actor: Actor, battle: Battle, comment: str, revision: int | None = None) -> None:
    """Return a report to its players. That also rules on any dispute: the result stands."""
    with locked(actor.campaign, battle):
        check_unsettled(battle, revision)
        battle.comment = comment
        battle.sides.update(dispute="")
        reopen(battle)
        settle(actor, battle, f"Returned the report: {comment}")
        news = f"{battle} was returned to you: {comment}"
        tell_players(actor, sides_of(battle), news, battle.get_absolute_url())


def reopen(battle: Battle) -> None:
    """Start a new revision. Nothing is reversed: each side will post only its difference."""
    battle.revision += 1
    written_up = Q(crew__in=write_ups(battle).filter(start__isnull=False).values("crew"))
    battle.sides.filter(Q(crew__is_non_player=False) | written_up).update(
        finished=battle.is_forfeit
    )
    write_ups(battle).filter(status=Sequence.Status.FINISHED).update(
        status=Sequence.Status.REOPENED, version=F("version") + 1
    )


def settle(actor: Actor, battle: Battle, event: str, *, unusual: bool = False) -> None:
    """Bring a battle's stake, tallies and status into line with its sides, and log the event."""
    sides = sides_of(battle)
    stakes.move(actor, battle, sides)
    sum_tallies(battle, sides)
    if not battle.is_settled:
        _follow_sides(actor, battle, sides)
    log(actor, battle, event, unusual=unusual)
    follow_wins(actor.campaign)


def sum_tallies(battle: Battle, sides: list[Side]) -> None:
    """A Special round's win is counted from the result, since a forfeit has no sequence."""
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for stored in battle.sequences.values_list("tallies", flat=True):
        for tally in TALLIES.validate_python(stored):
            tallies[tally.crew][tally.measure] += tally.amount
    specials = battle.campaign.game.specials
    for side in sides:
        figures = dict(side.tallies if battle.is_result_only else tallies[str(side.crew_id)])
        if specials and specials.wins:
            figures.pop(specials.wins, None)
            if side.result == Result.WON and fixtures.is_special(battle):
                figures[specials.wins] = 1
        if figures != side.tallies:
            side.tallies = figures
            side.save(update_fields=["tallies"])
    if battle.status == Status.APPROVED:
        recount([side.crew for side in sides])


def _follow_sides(actor: Actor, battle: Battle, sides: list[Side]) -> None:
    if any(side.dispute for side in sides):
        battle.status = Status.DISPUTED
    elif not all(side.finished for side in sides):
        battle.status = Status.RETURNED if battle.comment else Status.REPORTED
    elif battle.status != Status.SUBMITTED:
        battle.status, battle.comment, battle.submitted_at = Status.SUBMITTED, "", timezone.now()
        is_one_sided = battle.is_forfeit or any(side.crew.is_non_player for side in sides)
        if actor.campaign.approval != Approval.OPPONENT or is_one_sided:
            news = f"{battle} awaits approval. {headline(battle, sides)}"
            tell_officials(actor, news, battle.get_absolute_url())


def sides_of(battle: Battle) -> list[Side]:
    sides = _sides(battle)
    for side in sides:
        side.crew.campaign = battle.campaign
    return sides


@prepared
def _sides(battle: Battle) -> QuerySet[Side]:
    return Side.objects.filter(battle=battle).select_related("crew")


def check_unsettled(battle: Battle, revision: int | None = None) -> None:
    if battle.is_settled:
        raise Conflict(f"{battle} is already {battle.status}.")
    if battle.is_scheduled:
        raise Conflict(f"{battle} has no result yet.")
    check_revision(battle, revision)


def check_revision(battle: Battle, revision: int | None) -> None:
    if revision is not None and revision != battle.revision:
        raise Conflict("The report has changed since you opened it. Please look again.")


def side_of(battle: Battle, crew: Crew) -> Side:
    side = battle.sides.filter(crew=crew).first()
    if side is None:
        raise Refusal(f"{crew.name} did not fight in {str(battle).lower()}.", field="crew")
    return side


def write_ups(battle: Battle) -> QuerySet[Sequence]:
    return battle.sequences.filter(kind=Sequence.Kind.BATTLE)


@prepared
def _unsettled_before(battle: Battle, number: int) -> QuerySet[Battle]:
    players = Side.objects.filter(battle=battle, crew__is_non_player=False)
    shared = Battle.objects.filter(number__lt=number, sides__crew__in=players.values("crew"))
    return shared.exclude(status__in=Battle.SETTLED).order_by("number")[:1]


@prepared
def _with_entries(battle: Battle) -> QuerySet[Sequence]:
    return Sequence.objects.filter(battle=battle).select_related("entry")


def check_earlier_battles_finished(battle: Battle, crew: Crew) -> None:
    """A later battle must see the earlier one's injuries, unless that one is in dispute.

    A sequence already under way may go on: while it is open, the earlier one could not start.
    """
    if write_ups(battle).filter(crew=crew).exclude(status=Sequence.Status.SHELVED).exists():
        return
    earlier = battle.campaign.battles.filter(
        number__lt=battle.number, status__in=[Status.REPORTED, Status.RETURNED], sides__crew=crew
    )
    written_up = crew.sequences.filter(kind=Sequence.Kind.BATTLE, start__isnull=False)
    if oldest := earlier.exclude(sequences__in=written_up).last():
        raise Conflict(f"{crew.name} must first finish or dispute {str(oldest).lower()}.")


def log(actor: Actor, battle: Battle, text: str, *, unusual: bool = False) -> None:
    at = timezone.now().isoformat()
    battle.log.append({"by": actor.name, "at": at, "text": text, "unusual": unusual})
    battle.save()
