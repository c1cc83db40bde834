from collections import Counter

from campaigns.play.battles import reporting
from campaigns.play.rounds import planning
from campaigns.play.rounds.redrawing import redraw
from tests.blightmeer import line_of
from tests.club import Club


def matches(club):
    lines = [line_of(club, round_.number) for round_ in club.campaign.rounds.all()]
    return [match for line in lines for match in line.matches]


def test_a_redraw_takes_in_a_newcomer_and_counts_games_already_played(db):
    club = Club("Adders", "Bats", "Crows")
    adders, bats, crows = club.gangs
    club.fight(adders, bats)
    planning.set_length(club.arbitrator, [3])
    planning.start(club.arbitrator)
    early = next(match for match in matches(club) if set(match.crews) == {adders, crows})
    outcome = reporting.Outcome([adders])
    played = reporting.report(club.arbitrator, early.crews, outcome, match=early.fixture.pk)
    club.found("Dogs")

    redraw(club.arbitrator)

    left = Counter(
        "".join(sorted(crew.name[0] for crew in match.crews))
        for match in matches(club)
        if not match.fixture.battle
    )
    assert left == Counter(["AD", "BC", "BD", "CD"])
    assert [match.fixture.battle for match in matches(club) if match.fixture.battle] == [played]
