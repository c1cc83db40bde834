"""A campaign with something for every page's address to name, and every kind of visitor."""

from contextlib import contextmanager

from allauth.account.models import EmailConfirmationHMAC
from django.core import signing
from django.db import transaction
from django.urls import URLResolver, reverse

from accounts.resets import secret_for
from campaigns.models import Role
from campaigns.play.crews import services as crews
from campaigns.play.rounds.drafting import Draft
from config import urls
from scenarios import services as tables
from tests.club import Club
from tests.factories import UserFactory
from tests.own_crews import own_gang
from tests.pages.routes import FEATURES
from tests.pages.routes.workshop import OF_AN_OWN_CREW

# Each has a walk of its own: tests/api/test_access.py and tests/config/test_admin.py.
WALKED_ELSEWHERE = ("api/v1/", "admin/")


def arguments_by_route(patterns=urls.urlpatterns, inherited=()):
    found = {}
    for pattern in patterns:
        names = (*inherited, *pattern.pattern.converters)
        if not isinstance(pattern, URLResolver):
            found[pattern.name] = names
        elif str(pattern.pattern) not in WALKED_ELSEWHERE:
            found |= arguments_by_route(pattern.url_patterns, names)
    return found


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class World:
    def __init__(self, monkeypatch, *, is_public=False):
        self.club = club = Club("Vipers", "Harpies", is_public=is_public)
        vipers, harpies = club.gangs
        monkeypatch.setattr(
            "campaigns.site.simulation.views.sample_campaign", lambda *_: club.campaign
        )
        monkeypatch.setattr(
            "campaigns.site.simulation.views.public_sample", lambda _: club.campaign
        )
        monkeypatch.setattr("accounts.owners.admits", lambda code: code == "unused")
        monkeypatch.setattr("accounts.owners.make_owner", lambda user: None)
        guest = crews.found(club.arbitrator, crews.Founding("Strays", "Outcasts", None, "Sam")).crew
        battle = club.report(vipers, harpies, winner=vipers)
        sequence, bystander = club.confirm(battle, vipers), club.join()
        club.end_cycle()
        club.campaign.rounds.create(number=1, kind="ordinary", picker=vipers)
        monkeypatch.setattr(
            "campaigns.play.rounds.drafting.draft_of", lambda _: Draft(None, [], [])
        )
        table = tables.start("escape-route", None)
        club.campaign.tables.create(table=table).crews.set(club.gangs)
        self.users = {
            "anonymous": None,
            "outsider": UserFactory(),
            "spectator": club.join(Role.SPECTATOR).user,
            "bystander": bystander.user,
            "opponent": harpies.owner,
            "player": vipers.owner,
            "deputy": club.join(Role.DEPUTY).user,
            "arbitrator": club.arbitrator.user,
        }
        self.values = {
            "campaign_id": club.campaign.pk,
            "crew_id": vipers.pk,
            "fighter_id": club.model(vipers, "Queen").id,
            "battle_id": battle.pk,
            "sequence_id": sequence.pk,
            "turn_id": vipers.turns.get().pk,
            "holding_id": club.unclaimed().pk,
            "member_id": club.campaign.members.get(user=bystander.user).pk,
            "table_id": table.pk,
            "token_id": vipers.owner.tokens.create(name="Phone", digest="0").pk,
            "number": 1,
        }
        for feature in FEATURES:
            self.values |= feature.arguments(club)
        reader = UserFactory()
        unconfirmed = reader.emailaddress_set.create(email="b@club.example")
        self.particular = {
            "join": {"code": club.campaign.invites.get().code},
            "claim": {"code": guest.claim_code},
            "table": {"table_id": tables.start("escape-route", None).pk},
            "confirm_email": {"code": EmailConfirmationHMAC(unconfirmed).key},
            "stop_mail": {"code": signing.dumps(reader.pk, salt="stop_mail")},
            "claim_site": {"code": "unused"},
            "reset_password": secret_for(reader),
        }
        moths = own_gang(vipers.owner)
        self.particular |= {name: {"crew_id": moths.pk} for name in OF_AN_OWN_CREW}
        self.data = {
            "crew": vipers.pk,
            "reason": "Because",
            "game": "necromunda",
            "version": 0,
            "match": 1,
            "battle": battle.pk,
            "coming": "yes",
        }

    def addresses(self):
        for name, names in arguments_by_route().items():
            values = self.values | self.particular.get(name, {})
            yield name, reverse(name, kwargs={key: values[key] for key in names})
