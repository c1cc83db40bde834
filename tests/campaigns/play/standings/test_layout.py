import pytest

from campaigns.club.points.services import add_column
from campaigns.play.standings.measures import Layout, measures_of, standard_layout
from campaigns.play.standings.services import choose_layout
from campaigns.play.standings.table import standings
from rules.engine.refusal import Refusal
from rules.games import all_games


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_a_game_offers_every_measure_that_it_uses(game):
    standard, scoring = standard_layout(game), game.scoring
    used = {*standard.columns, *standard.ranking, *scoring.charted}

    assert used | {award.measures[0] for award in scoring.awards} <= set(measures_of(game.key))


def test_league_points_and_lowest_first(club):
    vipers, harpies = club.gangs
    club.found("Strays")
    club.fight(vipers, harpies)

    choose_layout(club.arbitrator, Layout(("credits",), ("league_points", "-lost"), 5, 2))
    table = standings(club.campaign)

    ranked = [(row.place, row.crew.name, row.figures["league_points"]) for row in table.rows]
    assert ranked == [(1, "Vipers", 5), (2, "Strays", 0), (3, "Harpies", 0)]
    assert table.tie_break == "League points, then lowest Lost"
    assert [column.label for column in table.columns] == ["Credits"]
    assert {a.award.name: a.figure for a in table.awards}["Creditor"] == 1020


def test_head_to_head_counts_only_battles_among_those_who_are_level(club):
    vipers, harpies = club.gangs
    strays, rats = club.found("Strays"), club.found("Rats")
    for winner, loser in ((vipers, harpies), (harpies, strays), (rats, vipers), (rats, strays)):
        club.fight(winner, loser)

    choose_layout(club.arbitrator, Layout((), ("won", "head_to_head")))

    rows = standings(club.campaign).rows
    assert [(row.place, row.crew.name, row.figures["head_to_head"]) for row in rows] == [
        (1, "Rats", 0),
        (2, "Vipers", 1),
        (3, "Harpies", -1),
        (4, "Strays", 0),
    ]
    with pytest.raises(Refusal, match="cannot be a column"):
        choose_layout(club.arbitrator, Layout(("head_to_head",), ()))


def test_the_standard_layout_is_stored_as_no_choice(club):
    choose_layout(club.arbitrator, standard_layout(club.campaign.game))

    assert (club.campaign.columns, club.campaign.ranking) == ([], [])


def test_a_bad_layout_is_refused_by_name(club):
    add_column(club.arbitrator, "Painting")
    add_column(club.arbitrator, "Fair play")
    for layout, message in (
        (Layout(("luck",), ()), "no measure called luck"),
        (Layout(("-won",), ()), "no measure called -won"),
        (Layout((), ("won", "-won")), "Won is chosen twice"),
        (Layout((*measures_of("necromunda"), *club.campaign.own_columns), ()), "at most 12"),
        (Layout((), ("league_points",), 1, 2), "more than a win"),
    ):
        with pytest.raises(Refusal, match=message):
            choose_layout(club.arbitrator, layout)
