"""A Fallout: Factions campaign under test, driven through the real services."""

from campaigns.play.battles import meetings, reporting
from campaigns.play.crews import services as crews
from tests.club import Club

LINE_UP = {
    "Preston": "Colonel|Scoped Laser Musket",  # 42 Caps
    "Ronnie": "Lieutenant|Combat Rifle",  # 35
    "Sturges": "Rifleman|Laser Musket",  # 20
    "Jun": "Breacher|Pipe Revolver + Hand Weapon",  # 18
}
QUEST = {"line": {"name": "Old Guns"}, "goal_1": {"text": "Win a game", "target": 1}}
QUIET = {"pasture": [], "action": "stop"}


class Boston(Club):
    """Each crew is LINE_UP: Reputation 115, 135 Caps, at home in Goodneighbor, with one Goal."""

    game = "fallout-factions"

    def found(self, name, actor=None, predecessor=None, basket=None):
        actor = actor or self.join()
        founding = crews.Founding(name, "The Minutemen", actor.user, predecessor=predecessor)
        recruits = basket or [
            {"deal": "recruit", "values": {"profile": profile, "name": model}}
            for model, profile in LINE_UP.items()
        ]
        answers = {"founding": {"add": recruits, "done": True}, "quest-goals": QUEST}
        self.play(crews.found(actor, founding), home="Goodneighbor", **answers)
        return self.campaign.crews.get(name=name)

    def set_up(self, *sides, location="Combat Zone"):
        return reporting.set_up(self.actor_for(sides[0]), sides, {"location": location})

    def get_ready(self, battle, crew, **answers):
        self.play(meetings.get_ready(self.actor_for(crew), battle, crew), **answers)

    def report(self, *sides, winner=None, stake=None, **details):
        details = {"location": "Combat Zone", **details}
        outcome = reporting.Outcome([winner] if winner else [], details=details)
        return reporting.report(self.actor_for(sides[0]), sides, outcome)

    def write_up(self, battle, crew, dice=(), record=None, **answers):
        """Run one Story Phase with no actions. `record` gives grid rows by model name or key."""
        ids = {model.name: model.id for model in self.roster(crew).roster}
        rows = {ids.get(name, name): row for name, row in (record or {}).items()}
        self.play(self.confirm(battle, crew), dice, record=rows, **QUIET | answers)
        battle.refresh_from_db()
