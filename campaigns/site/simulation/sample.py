"""A mid-season campaign for a newcomer to look around."""

from django.contrib.auth.hashers import make_password
from django.db import transaction

from accounts.models import User
from campaigns.club.setup.services import Settings, create_campaign
from campaigns.core.notices.outbox import muted
from campaigns.models import Campaign
from campaigns.play.map import services as maps
from campaigns.site.simulation.league import League
from rules.engine.game import AnyGame

GUESTS = ("Priya", "Tomasz", "Imogen", "Kwame", "Sam")
PAST_ROUNDS = 2
SHORT_SCHEDULE = (3, 2)
SEED = 3
HOST = "Morgan the arbitrator"  # Nobody can sign up with spaces.


def sample_campaign(user: User, game: AnyGame, *, is_public: bool = False) -> Campaign:
    """The user arbitrates and plays. One report awaits approval, the last of its round.

    Playing it takes seconds, so it is not one transaction: SQLite would hold up every other write.
    """
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        if known := Campaign.objects.filter(
            creator=user, is_sample=True, game_key=game.key
        ).first():
            return known
        actor = create_campaign(
            user,
            game,
            Settings(f"Sample {game.name} campaign", is_public=is_public),
            is_sample=True,
        )
    with muted(actor.campaign):
        _play_the_past(League(actor, SEED), user)
    return actor.campaign


def public_sample(game: AnyGame) -> Campaign:
    """One for every visitor to look at. Nobody can sign in as its arbitrator."""
    nobody = {"is_active": False, "password": make_password(None)}
    host, _ = User.objects.get_or_create(username=HOST, defaults=nobody)
    return sample_campaign(host, game, is_public=True)


def _play_the_past(league: League, user: User) -> None:
    game = league.campaign.game
    league.found(user)
    for guest in GUESTS:
        league.found(None, guest)
    if game.stakes:
        maps.draw(league.arbitrator, SEED)
    league.open(SHORT_SCHEDULE)
    for _ in range(PAST_ROUNDS if game.season or game.specials else 2 * PAST_ROUNDS):
        league.approve(league.play_round())
        league.end_cycle()
    league.approve(league.play_round()[:-1])
