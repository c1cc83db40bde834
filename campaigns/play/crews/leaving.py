"""A crew that leaves the campaign, because its player drops out or starts again."""

from collections.abc import Iterator
from collections.abc import Sequence as Many

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from campaigns.core.access import Actor
from campaigns.core.feed import announce, tell_owners
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import notify
from campaigns.models import Battle, Challenge, Fixture, Role, Sequence, Trade
from campaigns.play.battles.arrangements import leave_tables
from campaigns.play.crews.holdings import transfer
from campaigns.play.cycles import turns
from campaigns.play.rounds.repairing import losing
from rosters import ledger
from rosters.models import Crew
from rules.engine.changes import Change, Edit
from rules.engine.crew import CrewStatus
from rules.engine.refusal import Conflict, Refusal
from web.names import Alphabetical, alphabetical


def withdraw(actor: Actor, crew: Crew, reason: str, heir: Crew | None = None) -> None:
    """Its results stand. Its holdings go to the pool, or to an `heir` that the arbitrator names."""
    campaign = actor.campaign
    actor.must_control(crew)
    if heir and not actor.arbitrates:
        raise PermissionDenied("Only the arbitrator can hand ground to another crew.")
    with locked(campaign, crew, *filter(None, [heir])):
        if objection := why_not(crew):
            raise Conflict(objection)
        if heir and (heir == crew or not heir.is_active):
            raise Refusal(f"{heir.name} cannot take that over.", field="heir")
        _tell(actor, crew, reason, heir)
        crew.sequences.filter(status=Sequence.Status.OPEN).update(status=Sequence.Status.CANCELLED)
        _open_challenges(crew).update(status=Challenge.Status.WITHDRAWN)
        offers = campaign.trades.filter(status=Trade.Status.OFFERED, parties__crew=crew)
        offers.update(status=Trade.Status.DECLINED)
        leave_tables(crew)
        campaign.bounties.filter(target=crew, battle=None).delete()
        news, key = f"{crew.name} withdrew ({reason})", ledger.Key(crew.pk, "withdrawal")
        for holding in crew.holdings.filter(fixed=False):
            moved = ledger.Key(crew.pk, f"left {holding.pk}")
            transfer(holding, heir, moved, by=actor.user, reason=news)
        _release_rivals(actor, crew, key, news)
        with losing(crew):
            leaving = Edit(str(crew.pk), "status", crew.status, CrewStatus.WITHDRAWN)
            ledger.post(crew, [leaving], key, by=actor.user, reason=f"Withdrawn: {reason}")
        turns.follow_status(crew, None)


def why_not(crew: Crew) -> str:
    if not crew.is_in_play:
        return f"{crew.name} is already {crew.status}."
    if battle := _unsettled(crew).last():
        verb = "Report or call off" if battle.is_scheduled else "Settle"
        return f"{verb} {str(battle).lower()} first."
    return ""


def consequences(crew: Crew) -> list[str]:
    """What withdrawing would do, for whoever must confirm it."""
    if objection := why_not(crew):
        return [objection]
    lines = [f"{crew.name} play no more. Their results stand, and this cannot be undone."]
    if holdings := _holdings_of(crew):
        lines.append(f"They give up: {holdings}.")
    if begun := crew.sequences.filter(status=Sequence.Status.OPEN).first():
        lines.append(f"What they have entered in “{begun}” is dropped.")
    lines += [f"This ends: {challenge}." for challenge in _open_challenges(crew)]
    if names := [each.name for each in _scheduled_against(crew)]:
        lines.append(f"Their unplayed matches against {', '.join(names)} leave the schedule.")
    for rival, _ in _owed(crew):
        lines.append(f"{rival.name} owe them nothing more, and any captive goes free.")
    return [*lines, "Everyone whom this touches gets a notice, and it goes in the history."]


def opponents_of(crew: Crew) -> list[Crew]:
    """Those who have something to play or to settle with a crew."""
    fighting = crew.campaign.crews.filter(sides__battle__in=_unsettled(crew))
    challenging = [each for challenge in _open_challenges(crew) for each in challenge.crews]
    found = {*fighting, *challenging, *_scheduled_against(crew)} - {crew}
    return sorted(found, key=lambda each: alphabetical(each.name))


def _unsettled(crew: Crew) -> QuerySet[Battle]:
    return crew.campaign.battles.filter(sides__crew=crew).exclude(status__in=Battle.SETTLED)


def _open_challenges(crew: Crew) -> QuerySet[Challenge]:
    theirs = crew.campaign.challenges.filter(Q(challenger=crew) | Q(challenged=crew))
    return theirs.filter(status__in=Challenge.OPEN).select_related("challenger", "challenged")


def _scheduled_against(crew: Crew) -> QuerySet[Crew]:
    unplayed = Fixture.objects.filter(pairings__crew=crew, battle=None)
    seated = crew.campaign.crews.filter(pairings__fixture__in=unplayed)
    return seated.exclude(pk=crew.pk).distinct().order_by(Alphabetical("name"))


def _holdings_of(crew: Crew) -> str:
    return ", ".join(
        str(held) for held in crew.holdings.filter(fixed=False).order_by(Alphabetical("name"))
    )


def _owed(crew: Crew) -> Iterator[tuple[Crew, Many[Change]]]:
    for rival in crew.campaign.crews.active().exclude(pk=crew.pk):
        if changes := crew.campaign.game.rival_leaves(ledger.current(rival), str(crew.pk)):
            yield rival, changes


def _tell(actor: Actor, crew: Crew, reason: str, heir: Crew | None) -> None:
    """Announce a withdrawal, before the games that show whom to tell are cancelled."""
    news, url = f"{actor.name} withdrew {crew.name} ({reason})", crew.get_absolute_url()
    holdings = _holdings_of(crew)
    handed_on = f"{news}. {heir.name} take over: {holdings}." if heir and holdings else news
    announce(actor.campaign, handed_on, crew=crew, by=actor.user)
    opponents = opponents_of(crew)
    tell_owners(actor, opponents, f"{news}, so what you were to play with them is off.", url)
    officials = actor.campaign.members.filter(role__in=[Role.ARBITRATOR, Role.DEPUTY])
    told = {*officials.values_list("user", flat=True), crew.owner_id}
    if heir and holdings:
        told.add(heir.owner_id)
    notify(actor.campaign, told - {actor.user.pk if actor.user else None}, handed_on, url)


def _release_rivals(actor: Actor, crew: Crew, key: ledger.Key, news: str) -> None:
    for rival, changes in _owed(crew):
        ledger.post(rival, changes, key, by=actor.user, reason=news)
        told = f"{news}, so you owe them nothing more."
        notify(actor.campaign, [rival.owner_id], told, rival.get_absolute_url())
