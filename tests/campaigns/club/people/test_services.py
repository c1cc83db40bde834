import pytest

from campaigns.club.people import services as people
from campaigns.models import Role
from rules.engine.refusal import Conflict, Refusal
from tests.factories import UserFactory


def member(club, user):
    return club.campaign.members.get(user=user)


def test_an_invite_admits_once_promotes_a_spectator_and_demotes_nobody(club):
    watch, play = (people.open_invite(club.arbitrator, role) for role in ("spectator", "player"))
    user, roles = UserFactory(), []

    for invite in (watch, watch, play, watch):
        people.join(user, invite)
        roles.append(member(club, user).role)
    people.join(club.arbitrator.user, play)

    assert roles == ["spectator", "spectator", "player", "player"]
    assert member(club, club.arbitrator.user).role == "arbitrator"


def test_a_revoked_link_admits_nobody_and_its_successor_differs(club):
    invite = people.open_invite(club.arbitrator, Role.PLAYER)

    people.revoke_invite(club.arbitrator, invite.code)

    with pytest.raises(Conflict):
        people.join(UserFactory(), invite)
    assert people.open_invite(club.arbitrator, Role.PLAYER).code != invite.code


def test_no_link_makes_a_deputy(club):
    with pytest.raises(Refusal, match="players or spectators"):
        people.open_invite(club.arbitrator, Role.DEPUTY)


def test_a_guests_gang_is_claimed_once_by_somebody_with_no_gang(club):
    gang, sam = club.found("Furies", guest="Sam"), UserFactory()
    with pytest.raises(Refusal, match="already plays Vipers"):
        people.claim(club.gangs[0].owner, gang)

    people.claim(sam, gang)
    people.claim(sam, gang)

    assert (gang.owner, member(club, sam).role) == (sam, "player")
    with pytest.raises(Conflict, match="already been claimed"):
        people.claim(UserFactory(), gang)


def test_there_is_always_exactly_one_arbitrator(club):
    chief, player = member(club, club.arbitrator.user), member(club, club.gangs[0].owner)

    for attempt in (
        lambda: people.set_role(club.arbitrator, chief, Role.PLAYER),
        lambda: people.set_role(club.arbitrator, player, Role.ARBITRATOR),
        lambda: people.remove(club.arbitrator, chief),
    ):
        with pytest.raises(Refusal, match="arbitrator"):
            attempt()

    people.set_role(club.arbitrator, player, Role.DEPUTY)
    assert member(club, player.user).role == "deputy"


@pytest.mark.parametrize("removed", [True, False])
def test_a_departing_players_gang_becomes_a_guests_with_a_new_link(club, removed):
    gang = club.gangs[0]
    leaver, old_code = member(club, gang.owner), gang.claim_code

    if removed:
        people.remove(club.arbitrator, leaver)
    else:
        people.set_role(club.arbitrator, leaver, Role.SPECTATOR)

    gang.refresh_from_db()
    assert (gang.owner, gang.guest_name) == (None, leaver.user.username)
    assert gang.claim_code != old_code
