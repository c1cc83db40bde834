"""A campaign in which the arbitrator has used everything."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from campaigns.club.gazette import services as gazette
from campaigns.club.gazette.editions import editions_of
from campaigns.club.mercenaries import services as mercenaries
from campaigns.club.nights import services as nights
from campaigns.club.nights import tables
from campaigns.club.plan import events
from campaigns.club.plan import services as plan
from campaigns.club.points import services as points
from campaigns.club.teams import services as teams
from campaigns.play.battles import services as battles
from campaigns.play.bounties import services as bounties
from campaigns.play.crews import keepsakes
from campaigns.play.map import services as maps
from campaigns.play.trades import services as trades
from campaigns.transfer.moving_in.services import enter_results
from rules.site.trades import Give
from tests.club import Club
from tests.live import Live
from tests.pictures import hang, photo_of


class BusyWeek(Club):
    def __init__(self, **settings):
        super().__init__("Vipers", "Harpies", "Rats", **settings)
        (vipers, harpies, rats), actor = self.gangs, self.arbitrator
        enter_results(actor, "Week 1: Rats beat Enforcers (non-player)", uuid4())
        teams.save(actor, "Law", [vipers, rats])
        teams.save(actor, "Misrule", [harpies])
        column = points.add_column(actor, "Painting")
        points.award(actor, points.Award(uuid4(), [harpies], column, 3, "Lovely bases"))
        plan.edit(actor, plan.Edit(plan.Action.SKIP, 3))
        events.pin(actor, events.Twist("Blackout", "Nobody sees past 12 inches.", 1), uuid4())
        dates = nights.Dates(uuid4(), timezone.now() - timedelta(hours=1), "The Hall", weeks=3)
        self.night = nights.arrange(actor, dates)
        for gang in self.gangs:
            nights.answer(actor, self.night, gang, True)
        tables.set_by_hand(actor, self.night, {1: [vipers, harpies]})
        mercenaries.hire(actor, vipers, mercenaries.Mercenary(uuid4(), "Grub", gear=["Lasgun"]))
        self.bounty = bounties.place(actor, bounties.Price(uuid4(), harpies, 50))
        bounties.place(actor, bounties.Price(uuid4(), rats, 25, rats.fighters.get(name="Queen")))
        self.battle = self.fight(vipers, harpies, approved=False)
        bounties.claim(actor, self.bounty, self.battle, vipers)
        battles.approve(actor, self.battle)
        ground = str(rats.holdings.get(name="Tunnels").pk)
        gives = [
            Give(str(rats.pk), str(vipers.pk), holding=ground),
            Give(str(vipers.pk), str(rats.pk), "credits", 60),
        ]
        self.trade = trades.propose(actor, gives, uuid4(), "A fair price")
        gift = Give(str(harpies.pk), str(vipers.pk), "credits", 5)
        self.offer = trades.propose(self.actor_for(harpies), [gift], uuid4())
        mercenaries.hire(actor, rats, mercenaries.Mercenary(uuid4(), "Slate", gear=["Lasgun"]))
        self.live = Live(self, harpies, vipers)
        self.live.fell("Harpies Queen", "Vipers Kid")
        self.live.send("roll", target="Vipers Kid", faces=(2, 1))
        self.live.send("undo", undoes=(self.live.send("round"),))
        maps.draw(actor, 1)
        photo_of(self, vipers, "Queen")
        hang(actor)
        keepsakes.write(actor, vipers, None, lore="Born in a drain")
        lead = editions_of(self.campaign)[0].lead
        gazette.edit(actor, "cycle-1", [gazette.Edit(lead.key, headline="Stop press")])
