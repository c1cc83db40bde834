from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from campaigns.core.pictures import files
from campaigns.models import Campaign, LiveBattle, Region
from campaigns.play.live.audit import faults_in
from campaigns.play.map import audit as maps
from campaigns.play.standings import counting
from rosters.audit import differences
from rosters.models import Crew
from rulebooks.models import StoredRulebook
from rules.engine.versions import Unreadable


class Command(BaseCommand):
    help = "Rebuild every crew from its ledger and battles, and name each difference."

    def handle(self, **options: Any) -> None:
        crews = Crew.objects.filter(campaign__importing_since=None)
        crew_ids, faulty = list(crews.values_list("pk", flat=True)), 0
        for crew_id in crew_ids:
            # Holding the campaign's row keeps a running site from writing halfway through.
            with transaction.atomic():
                list(
                    Campaign.objects.select_for_update(no_key=True, of=["self"]).filter(
                        crews=crew_id
                    )
                )
                for crew in Crew.objects.filter(pk=crew_id):
                    try:
                        found = [*differences(crew), *counting.faults_in(crew)]
                    except Unreadable as error:
                        found = [error.message]
                    faulty += bool(found)
                    for difference in found:
                        self.stdout.write(f"{crew.campaign} / {crew}: {difference}")
        damaged = [each for each in StoredRulebook.objects.iterator() if not each.is_intact]
        for rulebook in damaged:
            self.stdout.write(f"The rulebook {rulebook} has been changed since it was stored.")
        battles = LiveBattle.objects.filter(campaign__importing_since=None)
        unsound = [f"{b.campaign} / {b}: {fault}" for b in battles for fault in faults_in(b)]
        unsound += [*files.faults(), *maps.faults_in(Region.objects.all())]
        for line in unsound:
            self.stdout.write(line)
        if faulty:
            raise CommandError(f"{faulty} of {len(crew_ids)} crews differ from the ledger.")
        if damaged:
            raise CommandError("A stored rulebook is damaged.")
        if unsound:
            raise CommandError("A live battle, a picture or a map is not as it should be.")
        self.stdout.write(f"All {len(crew_ids)} crews agree with the ledger.")
