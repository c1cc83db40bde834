"""Companions' tables under test, and campaigns that are played at them."""

from campaigns.play.battles import services as battles
from campaigns.play.crews import services as crews
from campaigns.play.tables import services as hosting
from scenarios import services
from tests.club import Club

NOBODY = services.Player(None)
# One exit, three tiles and one Hydraulic Door.
SEED = "1-3-3-test"


def move(table, key, by=NOBODY, **values):
    table.refresh_from_db()
    services.move(table, by, table.version, key, values)


def roll(table, *faces):
    services.roll(table, NOBODY, table.version, faces or None)


def undo(table):
    services.undo(table, NOBODY, table.version)


def begun(table=None):
    """An Act in its first turn."""
    table = table or services.start("escape-route", None)
    move(table, "seed", seed=SEED)
    move(table, "begin")
    return table


def character(table, name):
    return next(who for who in table.scene().state.characters if who.name == name)


class Mine(Club):
    """A Broken Contract campaign. Each crew has two characters, named after it with 1 and 2."""

    game, faction = "broken-contract", "Breakers"

    def found(self, name, actor=None):
        actor = actor or self.join()
        recruits = [{"deal": "recruit", "values": {"name": f"{name} {n}"}} for n in (1, 2)]
        sequence = crews.found(actor, crews.Founding(name, self.faction, actor.user))
        self.play(sequence, founding={"add": recruits, "done": True})
        return self.campaign.crews.get(name=name)

    def host(self, *sides):
        return hosting.start(self.actor_for(sides[0]), sides)

    def finished(self, breakers, security, escapes=0, restrained=0):
        """An Act in which the first few Breakers escape, and the last few are Restrained."""
        hosted = self.host(breakers, security)
        table = begun(hosted.table)
        ids = [character(table, f"{breakers.name} {n}").id for n in (1, 2)]
        for each in ids[:escapes]:
            move(table, f"escape_{each}_0")
        for each in ids[::-1][:restrained]:
            move(table, f"hold_{each}_restraints")
        move(table, "call_it")
        return hosted

    def file(self, hosted):
        hosted.table.refresh_from_db()
        return hosting.file_report(
            self.actor_for(hosted.crews.first()), hosted, hosted.table.version
        )

    def settle(self, hosted):
        battle = self.file(hosted)
        for crew in hosted.crews.all():
            self.write_up(battle, crew)
        battles.approve(self.arbitrator, battle)
        return battle


class Zone(Mine):
    game, faction = "urban-manhunt", "Hunters’ league"
