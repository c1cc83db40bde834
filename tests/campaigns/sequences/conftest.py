import pytest

from campaigns.play.battles import services as battles
from campaigns.site.finishing.services import finish


class WriteUp:
    """The Vipers' open sequence after a victory."""

    def __init__(self, club):
        self.club, self.gang = club, club.gangs[0]
        self.battle = club.report(*club.gangs, winner=self.gang)
        self.sequence = club.confirm(self.battle, self.gang)

    @property
    def run(self):
        return self.club.run(self.sequence)

    def answer(self, key, answer=None, **extra):
        return self.club.answer(self.sequence, key, answer, **extra)

    def casualties(self, *names, **extra):
        rows = {self.club.model(self.gang, name).id: {"ended": "out"} for name in names}
        return self.answer("record", rows, **extra)

    def roll(self, *faces):
        """Type in the first roll that is asked for, and return its key."""
        key = self.run.prompt.key
        self.answer(key, {key: list(faces)})
        return key

    def finish(self, digest):
        finish(self.club.actor_for(self.gang), self.sequence, digest)

    def is_returned(self):
        battles.send_back(self.club.arbitrator, self.battle, "Look again")


@pytest.fixture
def write_up(club):
    return WriteUp(club)
