"""The campaign that routes are tried on, its people, and how a route is declared."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction

from campaigns.models import Role
from tests.club import Club
from tests.factories import UserFactory

OWNER = {"arbitrator"}
OFFICIALS = OWNER | {"deputy"}
OWN_CREW = OFFICIALS | {"player"}
PLAYERS = OWN_CREW | {"opponent"}
MEMBERS = PLAYERS | {"spectator"}
SIGNED_IN = MEMBERS | {"outsider"}
ANYONE = SIGNED_IN | {"anonymous"}


class World:
    """A private campaign in its first cycle. The player has the Vipers; the opponent, Harpies."""

    def __init__(self):
        self.club = club = Club("Vipers", "Harpies")
        self.vipers, self.harpies = club.gangs
        self.guest = club.found("Ghosts", guest="Sam")
        self.ruins = club.unclaimed()
        self.users = {
            "anonymous": None,
            "outsider": UserFactory(),
            "spectator": club.join(Role.SPECTATOR).user,
            "player": self.vipers.owner,
            "opponent": self.harpies.owner,
            "deputy": club.join(Role.DEPUTY).user,
            "arbitrator": club.arbitrator.user,
        }
        self.ids = {
            "key": "necromunda",
            "table": "escape",
            "campaign_id": club.campaign.pk,
            "member_id": club.campaign.members.get(user=club.join().user).pk,
            "code": club.campaign.invites.get().code,
            "holding_id": self.ruins.pk,
            "crew_id": self.vipers.pk,
            "number": 1,
        }


def as_it_is(world):
    return {}


@dataclass(frozen=True)
class Route:
    """`body` may be a function of the world. A `public` route is open in a public campaign.

    One that `is_hidden` is of something that only those allowed know to exist.
    """

    method: str
    path: str
    allowed: set[str]
    status: int = 200
    body: object = None
    scene: Callable = as_it_is
    public: bool = False
    is_hidden: bool = False

    def __str__(self):
        return f"{self.method} {self.path}"

    def body_in(self, world):
        return self.body(world) if callable(self.body) else self.body


CAMPAIGN = "campaigns/{campaign_id}/"
WHY = {"reason": "Agreed at the table"}


@contextmanager
def undone():
    """Take back whatever the block does to the database."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def staged(world, routes):
    """Each route with its path and its body, while its scene is set."""
    for route in routes:
        with undone():
            path = route.path.format(**world.ids | route.scene(world))
            yield route, path, route.body_in(world)
        for crew in (world.vipers, world.harpies):
            crew.refresh_from_db()
