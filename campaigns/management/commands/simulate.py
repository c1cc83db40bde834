import json
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.urls import reverse

from accounts.models import User
from campaigns.club.setup.services import Settings, create_campaign
from campaigns.core.notices.outbox import muted
from campaigns.site.simulation.league import League
from rules.games import all_games

MOST_CREWS, MOST_CYCLES = 1000, 100


class Command(BaseCommand):
    help = "Have bots play a public campaign through the real services, and approve its reports."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--game", required=True, choices=sorted(all_games()))
        parser.add_argument("--crews", type=int, default=6)
        parser.add_argument("--cycles", type=int, default=3, help="rounds of games")
        parser.add_argument("--seed", type=int, default=1)
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *, crews: int, cycles: int, seed: int, as_json: bool, **options: Any) -> None:
        if not (2 <= crews <= MOST_CREWS and 0 <= cycles <= MOST_CYCLES):
            raise CommandError(f"Give 2 to {MOST_CREWS} crews and 0 to {MOST_CYCLES} cycles.")
        game, run = all_games()[options["game"]], 1
        while User.objects.filter(username__istartswith=f"sim{run}-").exists():
            run += 1
        arbitrator = User.objects.create_user(f"sim{run}-arbitrator")
        players = [User.objects.create_user(f"sim{run}-player{n + 1}") for n in range(crews)]

        # One round more than is played, so that the campaign is left open.
        house_rules = game.season.stretched(cycles + 1) if game.season else {}
        settings = Settings(f"Simulated {game.name} campaign {run}", is_public=True)
        league = League(create_campaign(arbitrator, game, settings, house_rules=house_rules), seed)
        with muted(league.campaign):
            for player in players:
                league.found(player)
            league.open([cycles // 2, cycles - cycles // 2])
            for _ in range(cycles):
                league.approve(league.play_round())
                league.end_cycle()

        result = {
            "campaign": str(league.campaign.pk),
            "arbitrator": arbitrator.username,
            "players": [player.username for player in players],
            "battles": league.campaign.battles.count(),
            "standings_url": reverse("standings", args=[league.campaign.pk]),
        }
        plain = f"Played {result['battles']} battles. The standings: {result['standings_url']}"
        self.stdout.write(json.dumps(result) if as_json else plain)
