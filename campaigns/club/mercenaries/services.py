"""Lending a crew a fighter for its next battle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from uuid import UUID

from campaigns.core.access import Actor
from campaigns.core.feed import announce_deed, tell_owners
from campaigns.core.locking import locked
from campaigns.core.receipts import Once
from rosters import ledger
from rosters.files.matching import CUSTOM, choices
from rosters.models import Crew
from rules.engine.changes import Adjust, applied
from rules.engine.deeds import Grouping
from rules.engine.fields import Option
from rules.engine.listings import Kit, Listed
from rules.engine.names import unique
from rules.engine.refusal import Refusal
from rules.site.mercenaries import joining

HIRING = "mercenary"
MOST_CREDITS = 9999


@dataclass(frozen=True)
class Mercenary:
    """`profile` is the key of one of `profiles_for`. Their `value` and `stats` default to its."""

    id: UUID
    name: str
    profile: str = ""
    fee: int = 0
    value: int | None = None
    gear: Sequence[str] = ()
    skills: Sequence[str] = ()
    stats: Mapping[str, int] = field(default_factory=dict)


def profiles_for(crew: Crew) -> list[Option]:
    """Any from the crew's own catalogue who does not lead, or a custom one of some rank."""
    game, book = crew.campaign.game, crew.campaign.rulebook
    if not crew.has_roster:
        return []
    leads = game.importing.profiles(book, crew.faction)
    return [option for option in choices(game, book, crew.faction) if not leads.get(option.key)]


def hire(actor: Actor, crew: Crew, hired: Mercenary) -> list[str]:
    """Returns whatever had to be assumed about them."""
    campaign, game = actor.campaign, actor.campaign.game
    once = Once(campaign, hired.id, "mercenary", [crew, vars(hired)])
    with locked(campaign, crew):
        if once.made_before():
            return []
        if not crew.is_active or not crew.has_roster:
            raise Refusal(f"{crew.name} have no roster in play.")
        now, book = ledger.current(crew), campaign.rulebook
        hired = replace(hired, name=unique(hired.name, (each.name for each in now.everyone)))
        changes, warnings = joining(_listed(crew, hired), now, game, book, hired.id)
        if hired.fee:
            if game.purse is None or now.count(game.purse.key) < hired.fee:
                has = game.purse.counted(now.count(game.purse.key)) if game.purse else "no money"
                raise Refusal(f"{crew.name} have {has}.", field="fee")
            changes.append(Adjust(now.id, game.purse.key, -hired.fee, "The mercenary’s fee"))
        strays = game.importing.strays
        for stray in set(strays(applied(now, changes), book)) - set(strays(now, book)):
            raise Refusal(f"{crew.name} cannot have {stray}.")
        what = f"{hired.name} is hired for one {game.words.battle}"
        together = [Grouping(what, tuple(range(len(changes))))]
        key = ledger.Key(hired.id, HIRING)
        ledger.post(crew, changes, key, by=actor.user, reason=what, groupings=together)
        once.record(hired.id)
        deed = f"hired {hired.name} to fight one {game.words.battle} for {crew.name}."
        tell_owners(actor, [crew], announce_deed(actor, deed, crew), crew.get_absolute_url())
        return warnings


def _listed(crew: Crew, hired: Mercenary) -> Listed:
    offered = [option.key for option in profiles_for(crew)]
    profile = hired.profile or next((key for key in offered if key.startswith(CUSTOM)), "")
    if profile not in (offered or [""]):
        raise Refusal(f"Choose one of: {', '.join(offered) or 'nothing'}.", field="profile")
    if unknown := hired.stats.keys() - crew.campaign.rulebook.stat_names():
        raise Refusal(f"This game has no stat called {min(unknown)}.", field="stats")
    model = Listed(
        name=hired.name,
        cost=hired.value,
        stats=hired.stats,
        gear=tuple(map(Kit, hired.gear)),
        skills=tuple(hired.skills),
    )
    if profile.startswith(CUSTOM):
        return replace(model, rank=profile.removeprefix(CUSTOM))
    return replace(model, profile=profile)
