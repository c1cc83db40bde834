"""For games that start before the table: the details of a battle, and getting ready."""

from collections.abc import Mapping
from collections.abc import Sequence as Many
from dataclasses import replace
from uuid import UUID

from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.models import Battle, Campaign, LiveBattle, Sequence, Side
from campaigns.play.battles import services
from campaigns.sequences import services as sequences
from campaigns.sequences.playthroughs import battle_facts
from campaigns.sequences.round_facts import round_facts
from rosters import ledger
from rosters.freezing import freeze
from rosters.models import Crew
from rules.engine.cards import Panel
from rules.engine.fields import Option, Pick, clean_values
from rules.engine.refusal import Conflict

DETAILS = "details"


def questions(campaign: Campaign, crews: Many[Crew], *, played: bool) -> Many[Pick]:
    meeting = campaign.game.meeting
    sides = [Option(str(crew.pk), crew.name) for crew in crews]
    return meeting.questions(sides, played) if meeting else []


def clean_details(
    campaign: Campaign, crews: Many[Crew], given: Mapping[str, str], *, played: bool
) -> dict[str, str]:
    details = clean_values(questions(campaign, crews, played=played), given, within=DETAILS)
    if meeting := campaign.game.meeting:
        meeting.check(details)
    return details


def described(battle: Battle, crews: Many[Crew]) -> list[tuple[str, str]]:
    """A battle's details in words."""
    return [
        (question.label, option.label)
        for question in questions(battle.campaign, crews, played=True)
        for option in question.options
        if option.key == battle.details.get(question.key) != question.default
    ]


def briefings(battle: Battle, sides: Many[Side]) -> dict[UUID, Panel]:
    """Each side's sheet for a battle that is set up, by crew id."""
    game = battle.campaign.game
    if not (battle.is_scheduled and game.meeting and game.meeting.briefing):
        return {}
    round_, book = round_facts(battle, sides) if game.specials else None, battle.campaign.rulebook
    briefed = [side.crew_id for side in sides if side.crew.has_roster]
    facts = {key: battle_facts(battle, sides, key) for key in briefed}
    return {key: game.meeting.briefing(replace(f, round=round_), book) for key, f in facts.items()}


def get_ready(actor: Actor, battle: Battle, crew: Crew) -> Sequence:
    """Start or resume a crew's sequence before the battle. It may be skipped altogether."""
    actor.must_control(crew)
    with locked(actor.campaign, battle, crew):
        services.side_of(battle, crew)
        is_under_way = battle.live.filter(status=LiveBattle.Status.PLAYING).exists()
        if is_under_way or not battle.is_scheduled:
            raise Conflict(f"It is too late to get ready for {str(battle).lower()}.")
        services.check_earlier_battles_finished(battle, crew)
        return sequences.begin(crew, Sequence.Kind.PREPARING, battle=battle)


def side_is_ready(actor: Actor, battle: Battle, crew: Crew) -> None:
    """Freeze the crew anew, so that the other side sees the line-up it chose."""
    battle.sides.filter(crew=crew).update(before=freeze(crew, ledger.current(crew)))
    services.log(actor, battle, f"Got {crew.name} ready.")
