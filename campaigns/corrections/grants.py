"""Grants and penalties, for one crew or many."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.core.access import Actor
from campaigns.core.feed import announce
from campaigns.core.locking import locked
from campaigns.core.notices.outbox import notify
from campaigns.core.receipts import Once
from rosters import ledger
from rosters.models import Crew
from rules.engine.changes import Adjust, applied
from rules.engine.counters import Counter
from rules.engine.deeds import Grouping
from rules.engine.refusal import Conflict, Refusal

MOST = 9999


def grant(
    actor: Actor, crews: Sequence[Crew], counter: str, amount: int, reason: str, grant_id: UUID
) -> bool:
    """What a crew cannot pay of a penalty becomes a debt, or else stops at the counter's floor.

    `grant_id` comes with the request, so that sending it twice grants once. False for a repeat.
    """
    campaign = actor.campaign
    known = next((each for each in campaign.game.crew_counters if each.key == counter), None)
    if known is None:
        raise Refusal("That is not something that can be granted.", field="counter")
    if not amount:
        raise Refusal("An amount of 0 would do nothing.", field="amount")
    if not crews:
        raise Refusal(f"Tick at least one {campaign.game.words.crew}.", field="crews")
    once = Once(campaign, grant_id, "grant", [set(crews), counter, amount, reason])
    with locked(campaign, *crews):
        if once.made_before():
            return False
        once.record(grant_id)
        what = f"{'Grant' if amount > 0 else 'Penalty'} of {known.counted(abs(amount))}"
        for crew in dict.fromkeys(crews):
            owed = _post(actor, crew, known, amount, ledger.Key(grant_id, "grant"), what, reason)
            debt = f" You could not pay {owed} of it, which is carried as a debt." if owed else ""
            notify(campaign, [crew.owner_id], f"{what} ({reason}).{debt}", crew.get_absolute_url())
        names = ", ".join(crew.name for crew in dict.fromkeys(crews))
        announce(campaign, f"{what} from {actor.name}, for {names} ({reason})", by=actor.user)
        return True


def _post(
    actor: Actor, crew: Crew, counter: Counter, amount: int, key: ledger.Key, what: str, reason: str
) -> int:
    """Returns the debt that it leaves."""
    game, book, now = actor.campaign.game, actor.campaign.rulebook, ledger.current(crew)
    paid = max(amount, min(0, counter.floor - now.count(counter.key)))
    parts = ((counter.key, paid), (counter.debt, paid - amount))
    changes = [Adjust(now.id, each, by, reason) for each, by in parts if each and by]
    known = game.oddities(now, book)
    if oddities := [o for o in game.oddities(applied(now, changes), book) if o not in known]:
        raise Conflict(f"The rules cannot take that for {crew.name}.", oddities)
    together = [Grouping(what, tuple(range(len(changes))))]
    ledger.post(crew, changes, key, by=actor.user, reason=f"{what}: {reason}", groupings=together)
    return paid - amount if counter.debt else 0
