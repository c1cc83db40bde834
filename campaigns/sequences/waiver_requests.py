"""What a sequence waits for the arbitrator to allow."""

from urllib.parse import urlencode

from django.db.models import Q, QuerySet

from campaigns.core.access import Actor
from campaigns.core.feed import tell_officials
from campaigns.core.locking import locked
from campaigns.models import Sequence
from campaigns.sequences.services import check_takes_answers
from rules.engine.arrivals import ARRIVAL, needs_approval
from rules.engine.refusal import Conflict
from web.rates import Rate

REQUESTS = Rate("requests to the arbitrator", 10, "hour")


def ask(actor: Actor, sequence: Sequence, rule: str) -> None:
    """A request stays on the desk until it is granted, or the sequence is finished without it."""
    with locked(actor.campaign, sequence):
        check_takes_answers(sequence)
        if rule in sequence.allowed:
            raise Conflict("That has been allowed already. Try it again.")
        if rule in sequence.requests:
            return
        sequence.requests.append(rule)
        sequence.save(update_fields=["requests"])
        news = f"{actor.name} asks you to waive a rule for {sequence.crew}: {rule}."
        tell_officials(actor, news, url_to_allow(sequence, rule))


def url_to_allow(sequence: Sequence, rule: str) -> str:
    return f"{sequence.get_absolute_url()}?{urlencode({'rule': rule})}"


def perhaps_waiting() -> QuerySet[Sequence]:
    under_way = Sequence.objects.filter(status__in=[Sequence.Status.OPEN, Sequence.Status.REOPENED])
    return under_way.filter(Q(arrival__isnull=False) | ~Q(requests=[]))


def unanswered(sequence: Sequence) -> list[str]:
    return [rule for rule in sequence.requests if rule not in sequence.allowed]


def approval_needed(sequence: Sequence) -> str:
    """The rule that holds an import back, whether or not its player has asked."""
    if not sequence.arrival:
        return ""
    game = sequence.campaign.game
    granted = sequence.crew.counters.get(game.purse.key, 0) if game.purse else 0
    budget = game.importing.budget(game.rulebook(sequence.house_rules.overlay)) + granted
    rule = needs_approval(ARRIVAL.validate_python(sequence.arrival), budget, game.purse)
    rule = rule.removesuffix(".")
    return "" if rule in sequence.allowed else rule
