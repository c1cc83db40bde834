"""Storing what a preview showed, and making the file that a crew leaves in."""

from campaigns.club.house_rules import services as house_rules
from campaigns.core.access import Actor
from campaigns.core.locking import locked
from campaigns.models import Sequence
from campaigns.play.crews import services as crews
from campaigns.sequences import waivers
from rosters import ledger
from rosters.files.catalogue_sheet import Stock
from rosters.files.own_format import RosterFile
from rosters.files.previews import Preview
from rosters.models import Crew
from rules.engine.arrivals import ARRIVAL, NOTHING_MORE
from rules.engine.crew import CrewStatus
from rules.engine.refusal import Conflict
from web.rates import Rate

READINGS = Rate("file previews", 120, "minute")


def import_roster(actor: Actor, founding: crews.Founding, seen: Preview, digest: str) -> Sequence:
    """Begin a founding that starts with a previewed roster. Finishing it posts the one entry."""
    _check_as_previewed(digest, seen.digest)
    with locked(actor.campaign):
        sequence = crews.found(actor, founding)
        sequence.arrival = ARRIVAL.dump_python(seen.arrival, mode="json")
        if seen.approval:
            # Straight to the request, and straight on once it is granted.
            sequence.answers = dict(NOTHING_MORE)
        sequence.save(update_fields=["arrival", "answers"])
        for rule in () if actor.arbitrates else waivers.import_approval(sequence):
            waivers.ask(actor, sequence, rule.code)
        return sequence


def import_rosters(actor: Actor, each: list[Preview], digest: str) -> None:
    """Begin a founding for every crew of a file, each under a guest, or else for none."""
    _check_as_previewed(digest, digest_of(each))
    with locked(actor.campaign):
        for seen in each:
            founding = crews.Founding(seen.name, seen.faction, None, seen.player or seen.name)
            import_roster(actor, founding, seen, seen.digest)


def digest_of(each: list[Preview]) -> str:
    return " ".join(seen.digest for seen in each)


def import_catalogue(actor: Actor, version: int, stock: Stock, digest: str) -> None:
    _check_as_previewed(digest, stock.digest)
    house_rules.import_stock(actor, version, stock)


def _check_as_previewed(previewed: str, now: str) -> None:
    if previewed != now:
        raise Conflict("The preview has changed, so nothing was imported. Please look again.")


def roster_file(actor: Actor, crew: Crew) -> RosterFile:
    if crew.status == CrewStatus.FOUNDING:
        raise Conflict(f"Finish founding {crew.name} first.")
    return RosterFile(game=actor.campaign.game.key, crew=ledger.current(crew))
