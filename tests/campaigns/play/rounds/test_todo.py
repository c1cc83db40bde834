from campaigns.play.crews.leaving import withdraw
from tests.campaigns.site.test_todo import tasks


def test_from_the_set_up_to_the_finale(duel):
    law, chaos = duel.warbands

    def lists():
        return [tasks(user) for user in (duel.arbitrator.user, law.owner, chaos.owner)]

    helping = ["Help to pick the scenarios"]
    assert lists() == [["Finish the campaign's set-up"], helping, helping]

    duel.draw_up(1, 1)
    assert lists() == [[], ["Round 1: play Chaos 1"], ["Round 1: play Law 1"]]

    duel.win(chaos, law)
    assert lists() == [["Open the draft for round 2"], [], []]

    duel.open_draft(2)
    assert lists() == [[], [], ["It is your pick in the draft for round 2"]]

    duel.pick(2)
    assert lists() == [[], ["Round 2: play Chaos 1"], ["Round 2: play Law 1"]]

    for number in (2, 3, 4):
        duel.play_round(number)
    assert lists() == [[], [], []]


def test_a_draft_that_cannot_seat_its_players_waits_for_the_arbitrator(four):
    four.draw_up(0, 2)
    withdraw(four.arbitrator, four.warbands[3], "Moved away")
    four.open_draft(1)

    assert tasks(four.arbitrator.user) == ["Pair the rest of round 1 by hand"]
    assert [tasks(crew.owner) for crew in four.warbands[:3]] == [[], [], []]
