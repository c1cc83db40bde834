"""A live battle under test, driven through the real services."""

from uuid import uuid4

from campaigns.play.battles.reporting import Outcome
from campaigns.play.live import finishing, recording, selectors, starting
from rules.site.mustering import Picks


class Live:
    """Models are named as "Vipers Queen". With `fielded`, every model on each roster plays."""

    def __init__(self, club, *crews, fielded=True, **meeting):
        self.club, self.crews = club, crews
        everyone = {str(c.pk): [model.id for model in club.roster(c).roster] for c in crews}
        meeting = starting.Meeting(crews, fielded=everyone if fielded else {}, **meeting)
        self.row = starting.start(club.actor_for(crews[0]), meeting)

    def pick(self, crew, *names, actor=None, **picks):
        fighters = tuple(self.club.model(crew, name).id for name in names)
        starting.pick(actor or self.club.actor_for(crew), self.row, crew, Picks(fighters, **picks))

    def roll(self, **faces):
        typed = {key: [face] for key, face in faces.items()}
        starting.roll(self.club.actor_for(self.crews[0]), self.row, typed, by_app=False)

    @property
    def log(self):
        return selectors.log_of(self.row)

    @property
    def standing(self):
        self.row.refresh_from_db()
        return selectors.standing_of(self.row, self.log, in_full=True)

    def id_of(self, name):
        forces = self.log.forces
        ids = {f"{f.name} {m.name}": m.id for f in forces for m in f.models}
        return (ids | {force.name: force.id for force in forces}).get(name, name)

    def send(self, kind, **said):
        """Returns the event's id."""
        named = {key: self.id_of(said[key]) for key in ("by", "target") if key in said}
        event = {"id": str(uuid4()), "kind": kind, **said, **named}
        _, refused = recording.record(self.club.actor_for(self.crews[0]), self.row, [event])
        for refusal in refused.values():
            raise refusal
        return event["id"]

    def fell(self, by, target, **said):
        return self.send("takedown", by=by, target=target, **said)

    def finish(self, *winners, **outcome):
        outcome = Outcome(winners, **{"stake": self.row.stake, **outcome})
        return finishing.finish(self.club.actor_for(self.crews[0]), self.row, outcome)

    def write_up(self, battle, crew, dice=(), **answers):
        """With whatever the sequence was given."""
        self.club.play(self.club.confirm(battle, crew), dice, **answers)
        battle.refresh_from_db()
