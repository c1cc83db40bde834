"""Before play: opening a live battle, rolling its scenario, picking sides, and calling it off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied

from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed, tell_owners
from campaigns.core.locking import locked
from campaigns.core.receipts import Once
from campaigns.models import Challenge, LiveBattle, LiveSide
from campaigns.play.battles import arrangements, meetings, reporting, stakes, timing
from campaigns.play.challenges import scenarios
from campaigns.play.live.briefings import PICKS, Briefing, briefings_for
from campaigns.play.live.selectors import rules_of
from campaigns.play.rounds import fixtures
from rosters import ledger
from rosters.models import Crew, Holding
from rules.engine.dice import dice
from rules.engine.refusal import Conflict, Refusal
from rules.site.live_events import FORCE, EventKind
from rules.site.mustering import Picks

Status = LiveBattle.Status


@dataclass(frozen=True)
class Meeting:
    """Each of the `teams` is a group of allies. With `fielded`, play begins at once."""

    crews: Sequence[Crew]
    id: UUID = field(default_factory=uuid4)
    teams: Sequence[Sequence[Crew]] = ()
    stake: Holding | None = None
    waiver: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    match: fixtures.Asked = None
    fielded: Mapping[str, Sequence[str]] = field(default_factory=dict)


def start(actor: Actor, meeting: Meeting) -> LiveBattle:
    """If both players start it, the second joins the first one's."""
    campaign, crews = actor.campaign, meeting.crews
    rules_of(campaign)
    reporting.check_is_theirs(actor, crews)
    once = Once(campaign, meeting.id, "live battle", vars(meeting))
    with locked(campaign, *crews, *filter(None, [meeting.stake])):
        if known := once.made_before():
            return campaign.live_battles.get(pk=known)
        reporting.check_sides(campaign, crews)
        live = campaign.live_battles.open().between(crews).first() or _open(actor, meeting, once)
        if meeting.fielded:
            _field(actor, live, meeting.fielded)
        once.record(live.pk)
        return live


def _open(actor: Actor, meeting: Meeting, once: Once) -> LiveBattle:
    campaign, crews, stake = actor.campaign, meeting.crews, meeting.stake
    once.check_unused(LiveBattle.objects.all())
    timing.check_takes_reports(campaign)
    reporting.check_not_reported(actor, crews)
    if stake:
        phase, sides = timing.cycle_and_phase(campaign, crews)[1], [*map(ledger.current, crews)]
        if waived := stakes.check(actor, stake, phase, sides, meeting.waiver):
            announce_deed(actor, f"put the {stake} at stake. {waived}")
    battle = reporting.set_up_for(campaign, crews)
    asks = meetings.questions(campaign, crews, played=False)
    # Those who go straight to play may leave the game's questions until they finish.
    if campaign.game.meeting and not battle and (meeting.details or not (asks and meeting.fielded)):
        battle = reporting.set_up(actor, crews, meeting.details, match=meeting.match)
    challenge = arrangements.challenge_between(campaign, crews, stake.pk if stake else None)
    live = campaign.live_battles.create(
        id=meeting.id,
        battle=battle,
        challenge=challenge,
        stake=stake,
        details=battle.details if battle else {},
        rolls=challenge.rolls if challenge else {},
        size_roll=dice("D3").throw(actor.chance)[0],
    )
    teams = _teams(meeting)
    for crew in sorted(crews, key=lambda crew: _place_in(challenge, crew)):
        live.sides.create(crew=crew, team=teams[crew])
    news = f"{actor.name} began {campaign.game.words.a_battle}: {live}."
    tell_owners(actor, crews, news, live.get_absolute_url())
    return live


def _place_in(challenge: Challenge | None, crew: Crew) -> int:
    return challenge.crews.index(crew) if challenge and crew in challenge.crews else 2


def _teams(meeting: Meeting) -> dict[Crew, int]:
    allied = [crew for team in meeting.teams for crew in team]
    if len(set(allied)) < len(allied) or not set(allied) <= set(meeting.crews):
        raise Refusal("Each ally must be one of those who play, in one team.", field="teams")
    teams = [
        *filter(None, meeting.teams),
        *([crew] for crew in meeting.crews if crew not in allied),
    ]
    if len(teams) < 2:
        raise Refusal("They cannot all be on one side.", field="teams")
    return {crew: number for number, team in enumerate(teams) for crew in team}


def _field(actor: Actor, live: LiveBattle, fielded: Mapping[str, Sequence[str]]) -> None:
    _check_picking(live)
    briefings = briefings_for(live)
    needed = {b.facts.own.crew.id for b in briefings if b.facts.own.crew.fighters}
    if not needed <= fielded.keys() <= {b.facts.own.crew.id for b in briefings}:
        raise Refusal(
            "Say who is fielded by each of those who play, and no other.", field="fielded"
        )
    for briefing in briefings:
        try:
            picks = Picks(tuple(fielded.get(briefing.facts.own.crew.id, ())), as_given=True)
            _take(briefing, picks)
        except Refusal as refusal:
            raise Refusal(refusal.message, field="fielded") from None
    _go_on(actor, live, briefings)


def roll(actor: Actor, live: LiveBattle, typed: Mapping[str, object], by_app: bool) -> None:
    """Whoever had picked does so again, if this changes how they pick."""
    with locked(actor.campaign, live):
        _check_picking(live)
        before = [each.mustering.muster for each in briefings_for(live)]
        live.rolls = scenarios.rolled(live, typed, by_app, actor.chance)
        Challenge.objects.filter(live=live).update(rolls=live.rolls)
        if before != [each.mustering.muster for each in briefings_for(live)]:
            live.sides.update(picks=None)
        _save(live)


def pick(actor: Actor, live: LiveBattle, crew: Crew, picks: Picks) -> None:
    """With one phone passed round, any player may pick for a side that has not.

    The draw is made only when all are ready, so picking again cannot be used to draw again.
    """
    with locked(actor.campaign, live):
        briefings = briefings_for(live)
        briefing = _briefing_of(crew, briefings)
        if briefing.picks == picks and briefing.is_shown_to(actor):
            return
        _check_picking(live)
        if briefing.is_ready and not actor.controls(crew):
            raise PermissionDenied(f"{crew.name} have picked, and only their player can change it.")
        _take(briefing, picks)
        _go_on(actor, live, briefings)


def _briefing_of(crew: Crew, briefings: Sequence[Briefing]) -> Briefing:
    for briefing in briefings:
        if briefing.side.crew == crew:
            return briefing
    raise Refusal(f"{crew.name} are not in this battle.", field="crew")


def _take(briefing: Briefing, picks: Picks) -> None:
    if briefing.preparing and briefing.preparing.takes_answers:
        raise Conflict(f"{briefing.side.crew.name} must first finish getting ready.")
    briefing.mustering.check(picks)
    briefing.side.picks = PICKS.dump_python(picks, mode="json")
    briefing.side.save(update_fields=["picks"])


def _go_on(actor: Actor, live: LiveBattle, briefings: Sequence[Briefing]) -> None:
    if all(each.is_ready for each in briefings):
        for each in briefings:
            force = each.mustering.force(each.picks or Picks(), each.side.team, actor.chance)
            stored = FORCE.dump_python(force, mode="json", exclude_defaults=True)
            LiveSide.objects.filter(pk=each.side.pk).update(force=stored)
        live.status = Status.PLAYING
    _save(live)


def call_off(actor: Actor, live: LiveBattle) -> None:
    """Stop tracking it. A battle that was set up for it stays so."""
    with locked(actor.campaign, live):
        if live.status == Status.CALLED_OFF:
            return
        if not live.is_open:
            raise Conflict(f"It has been reported as {str(live.battle).lower()}.")
        if not actor.arbitrates and live.events.filter(said__kind=EventKind.ROLL).exists():
            raise Refusal("An injury has been rolled, so only the arbitrator can call it off.")
        if live.status == Status.PLAYING or live.rolls:
            announce_deed(actor, f"called off {live}, which had begun.")
        tell_owners(actor, live.crews, f"{actor.name} called off {live}.", live.get_absolute_url())
        live.status = Status.CALLED_OFF
        _save(live)


def _check_picking(live: LiveBattle) -> None:
    if live.status != Status.PICKING:
        is_on = live.status == Status.PLAYING
        raise Conflict(
            "Play has begun." if is_on else f"It is {live.get_status_display().lower()}."
        )


def _save(live: LiveBattle) -> None:
    live.version += 1
    live.save()
