"""The end of a cycle in few taps."""

import pytest
from django.urls import reverse

from campaigns.play.cycles import services as cycles


class Player:
    def __init__(self, club, visit):
        self.club, self.gang = club, club.gangs[0]
        self.client = visit(self.gang.owner)

    @property
    def turn(self):
        return self.gang.turns.latest("pk")

    @property
    def usual(self):
        return self.client.get(reverse("turn", args=[self.turn.pk])).context["usual"]

    def take(self, digest):
        return self.client.post(reverse("take_usual", args=[self.turn.pk]), {"digest": digest})

    def choose(self, **actions):
        sequence = self.club.turn(self.gang)
        form = {f"pick.{self.id_of(name)}.action": action for name, action in actions.items()}
        form |= {"key": "actions", "kind": "grid", "version": sequence.version}
        return self.client.post(reverse("answer_and_finish", args=[sequence.pk]), form)

    def id_of(self, name):
        return self.club.model(self.gang, name).id

    def go_to_the_next_cycles_end(self):
        cycles.apply_defaults(self.club.arbitrator, self.club.cycle)
        self.club.run_jobs()
        self.club.end_cycle()

    def wound(self, name):
        self.club.adjust(self.gang, "harm", fighter=self.id_of(name), harm="Critical Injury")


@pytest.fixture
def player(club, visit):
    club.end_cycle()
    return Player(club, visit)


def test_in_a_first_cycle_the_games_own_suggestion_is_one_tap(player):
    usual, xp = player.usual, player.club.xp(player.gang, "Kid")
    assert (usual.is_as_before, usual.lines[0]) == (False, "Train: Queen, Matriarch, Sister, Kid")

    first, second = player.take(usual.digest), player.take(usual.digest)

    assert first.url == second.url == reverse("turn", args=[player.turn.pk])
    assert (player.turn.stage, player.club.xp(player.gang, "Kid")) == ("income", xp + 2)


def test_last_cycles_actions_are_taken_again(player):
    player.choose(Queen="Work Territory", Sister="Work Territory")
    player.go_to_the_next_cycles_end()
    usual, credits = player.usual, player.club.credits(player.gang)

    player.take(usual.digest)

    assert usual.is_as_before
    assert usual.lines[:2] == ["Work Territory: Queen, Sister", "Train: Matriarch, Kid"]
    assert player.club.credits(player.gang) == credits + 2 * 15


def test_the_same_again_still_takes_a_dying_fighter_to_the_doc(player):
    player.choose(Queen="Work Territory", Matriarch="Work Territory")
    player.go_to_the_next_cycles_end()
    player.wound("Kid")

    lines = player.usual.lines

    assert sum(line.startswith("Medical Escort: Kid") for line in lines) == 1
    assert sum(line.startswith("Work Territory") for line in lines) == 1


def test_actions_that_have_changed_since_they_were_shown_are_not_taken(player):
    digest = player.usual.digest
    player.wound("Kid")

    assert (player.take(digest).status_code, player.turn.stage) == (409, "actions")


def test_plain_actions_need_no_review(player):
    assert player.choose(Queen="Work Territory").url == reverse("turn", args=[player.turn.pk])
    assert player.turn.stage == "income"


@pytest.mark.parametrize(
    ("dying", "action", "shown"),
    [("Kid", "Train", "no Medical Escort and will die"), ("", "Develop Tactics", "Roll for me")],
)
def test_actions_with_a_warning_or_a_roll_stay_open(player, dying, action, shown):
    if dying:
        player.wound(dying)

    answered = player.choose(Queen=action, Matriarch="Train")

    assert shown in player.client.get(answered.url).text
    assert (player.turn.stage, player.usual) == ("actions", None)


def test_one_tap_leaves_the_shop_and_passes_by_the_equipment_step(player):
    player.take(player.usual.digest)
    player.club.run_jobs()
    trip = player.club.turn(player.gang)
    order = {"deal": "buy", "values": {"holder": "stash", "item": ["House Escher|Lasgun"]}}
    player.club.answer(trip, "trade", {"add": [order]})
    form = {"key": "trade", "kind": "shop", "version": trip.version, "done": "all"}

    page = player.client.post(trip.get_absolute_url(), form, headers={"HX-Request": "true"})

    assert "Check and finish" in page.text
    assert "redistribute" in page.context["run"].asked
