import pytest

from rules.site.series import Showing, runs


def game(**points):
    return {crew: Showing(n > min(points.values()), n) for crew, n in points.items()}


def episode(*scores):
    (run,) = runs([game(a=a, b=b) for a, b in scores], 3)
    return run


@pytest.mark.parametrize(
    ("scores", "winner"),
    [
        ([(1, 0), (1, 0), (0, 9)], "a"),
        ([(1, 0), (2, 2), (0, 3)], "b"),
        ([(0, -2), (1, 1), (-1, 0)], "a"),
        ([(2, 0), (1, 1), (0, 2)], None),
    ],
)
def test_most_games_won_takes_a_run_then_most_points_and_then_it_is_drawn(scores, winner):
    assert (episode(*scores).is_over, episode(*scores).winner) == (True, winner)


def test_a_run_has_no_winner_until_its_last_game():
    run = episode((3, 0), (2, 1))

    assert (run.is_over, run.winner) == (False, None)
    assert (run.record("a"), run.record("b")) == ((2, 5), (0, 1))


def test_each_pair_has_runs_of_its_own_whichever_side_each_crew_plays():
    games = [game(a=1, b=0), game(a=1, c=0), game(b=0, a=1), game(b=1, a=0)]

    found = [(run.crews, len(run.games), run.winner) for run in runs(games, 2)]

    assert found == [(("a", "b"), 2, "a"), (("a", "c"), 1, None), (("b", "a"), 1, None)]


def test_there_is_no_run_before_the_first_game():
    assert runs([], 3) == []
