"""An allowance that defaults left unspent. It waits for its player until the crew fights."""

from dataclasses import dataclass

from django.urls import reverse

from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import notify
from campaigns.models import Battle, Sequence, Turn
from campaigns.play.cycles import timetable
from campaigns.sequences import services as sequences
from rosters import ledger
from rosters.models import Crew
from rules.engine.changes import Adjust
from rules.engine.refusal import Conflict, Refusal


@dataclass(frozen=True)
class Unspent:
    counter: str
    amount: int
    label: str
    terms: str

    def __str__(self) -> str:
        return f"{self.amount} {self.label}"


def waiting(crew: Crew) -> Unspent | None:
    """What a crew could spend now, outside any turn."""
    unspent = _unspent(crew)
    if unspent and not crew.campaign.finished_at and not _objection(crew, unspent):
        return unspent
    return None


def spend(actor: Actor, crew: Crew) -> Sequence:
    """Start or resume a trip to spend it. What one trip leaves is there for the next."""
    with locked(actor.campaign, crew):
        check_can_spend(crew)
        return sequences.begin(crew, Sequence.Kind.SPENDING)


def check_can_spend(crew: Crew) -> None:
    season = crew.campaign.game.season
    if not (season and season.allowance):
        raise Refusal(f"{crew.campaign.game.name} has no allowance to spend.")
    timetable.check_running(crew.campaign)
    unspent = _unspent(crew)
    if unspent is None:
        label = crew.campaign.game.counters[season.allowance.counter].label
        raise Conflict(f"{crew.name} has no {label} to spend.")
    if objection := _objection(crew, unspent):
        raise Conflict(objection)


def lapse_if_fought(crew: Crew) -> None:
    """A battle's own sequence does this, but a turn can begin without that being played."""
    if (unspent := _unspent(crew)) and (battle := _fought_since(crew)):
        lost = Adjust(str(crew.pk), unspent.counter, -unspent.amount, "Not spent before it")
        key = ledger.Key(battle.pk, f"lapse {crew.version}")
        ledger.post(crew, [lost], key, by=None, reason=f"{battle}: {unspent.label} lost")


def tell_of_defaults(turn: Turn) -> None:
    """Tell a player that their turn was finished for them, and of anything left to spend."""
    crew = turn.crew
    news = f"{turn.cycle} was finished with defaults for {crew.name}."
    if unspent := waiting(crew):
        news += f" Spend your {unspent} before your next {crew.campaign.game.words.battle}."
    notify(crew.campaign, [crew.owner_id], news, reverse("turn", args=[turn.pk]))


def _unspent(crew: Crew) -> Unspent | None:
    game = crew.campaign.game
    allowance = game.season.allowance if game.season else None
    if allowance and crew.is_active and (amount := crew.counters.get(allowance.counter)):
        return Unspent(
            allowance.counter, amount, game.counters[allowance.counter].label, allowance.terms
        )
    return None


def _objection(crew: Crew, unspent: Unspent) -> str:
    if battle := _fought_since(crew):
        return f"{crew.name} has fought {str(battle).lower()}, so its {unspent.label} are lost."
    if turn := crew.turns.filter(begun=True).exclude(stage=Turn.Stage.DONE).first():
        return f"{crew.name} spends its {unspent.label} as it finishes {str(turn.cycle).lower()}."
    return ""


def _fought_since(crew: Crew) -> Battle | None:
    """The crew's first battle since the cycle that gave the allowance. A forfeit is not fought."""
    rest = crew.campaign.cycles.filter(has_battles=False).defer("opening").last()
    if rest is None:
        return None
    since = crew.campaign.battles.filter(sides__crew=crew, cycle_number__gt=rest.number)
    return (
        since.exclude(status=Battle.Status.VOID)
        .filter(is_forfeit=False, is_result_only=False)
        .last()
    )
