"""Asking for a rule to be waived in one sequence, and waiving it."""

from dataclasses import asdict
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaigns.core.access import Actor
from campaigns.core.feed import announce, tell_officials
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import notify
from campaigns.models import Sequence
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.sequences.records import WAIVERS, Waiver
from campaigns.sequences.services import check_takes_answers
from rules.engine.arrivals import ARRIVAL, needs_approval
from rules.engine.crew import Crew
from rules.engine.refusal import Conflict, Refusal, Waivable
from rules.engine.waivers import IMPORT, all_for
from web.rates import Rate

LONGEST_RULE = 300
REQUESTS = Rate("requests to the arbitrator", 10, "hour")


def ask(actor: Actor, sequence: Sequence, rule: str) -> None:
    """A request stays on the desk until it is granted, or the sequence is finished without it."""
    with locked(actor.campaign, sequence):
        wanted = _named(sequence, rule)
        if wanted.code in sequence.allowed:
            raise Conflict("That has been allowed already. Try it again.")
        if wanted.code in (each["code"] for each in sequence.requests):
            return
        sequence.requests.append(asdict(wanted))
        sequence.save(update_fields=["requests"])
        news = f"{actor.name} asks you to waive a rule for {sequence.crew}: {wanted.text}."
        tell_officials(actor, news, url_to_allow(sequence, wanted))


def allow(actor: Actor, sequence: Sequence, rule: str, reason: str) -> None:
    with locked(actor.campaign, sequence):
        wanted, crew = _named(sequence, rule), sequence.crew
        if wanted.code in sequence.allowed:
            return
        waiver = Waiver(wanted.text, reason, actor.name, timezone.now(), wanted.code)
        sequence.allowances += WAIVERS.dump_python([waiver], mode="json")
        sequence.version += 1
        sequence.save(update_fields=["allowances", "version"])
        news = f"{actor.name} waived a rule for {crew}: {wanted.text} ({reason})"
        announce(actor.campaign, news, crew=crew, by=actor.user)
        notify(actor.campaign, [crew.owner_id], news, sequence.get_absolute_url())


def find(sequence: Sequence, crew: Crew, rule: str) -> Waivable | None:
    """The rule with that code, or with those words, as a run's `blocks` and refusals give them."""
    known = [*import_approval(sequence), *all_for(crew, (IMPORT, *sequence.campaign.game.waivable))]
    return next((each for each in known if rule in (each.code, each.text)), None)


def url_to_allow(sequence: Sequence, rule: Waivable) -> str:
    return f"{sequence.get_absolute_url()}?{urlencode({'rule': rule.code})}"


def perhaps_waiting() -> QuerySet[Sequence]:
    under_way = Sequence.objects.filter(status__in=[Sequence.Status.OPEN, Sequence.Status.REOPENED])
    return under_way.filter(Q(arrival__isnull=False) | ~Q(requests=[]))


def waiting(sequence: Sequence) -> list[Waivable]:
    """What its player has asked for, and what holds its import back whether or not they have."""
    asked = (Waivable(**each) for each in sequence.requests)
    by_code = {each.code: each for each in (*import_approval(sequence), *asked)}
    return [each for code, each in by_code.items() if code not in sequence.allowed]


def holds_back(sequence: Sequence) -> bool:
    return any(rule.code == IMPORT.code for rule in waiting(sequence))


def import_approval(sequence: Sequence) -> list[Waivable]:
    if not sequence.arrival:
        return []
    game = sequence.campaign.game
    granted = sequence.crew.counters.get(game.purse.key, 0) if game.purse else 0
    budget = game.importing.budget(sequence.rulebook) + granted
    why = needs_approval(ARRIVAL.validate_python(sequence.arrival), budget, game.purse)
    return [Waivable(IMPORT.code, why)] if why else []


def _named(sequence: Sequence, rule: str) -> Waivable:
    check_takes_answers(sequence)
    if found := find(sequence, playthrough_for(sequence).run().crew, rule):
        return found
    raise Refusal("That is not a rule that can be waived here.", field="rule")
