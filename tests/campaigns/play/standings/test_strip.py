import pytest

from campaigns.models import Cycle
from campaigns.play.standings.strip import Stop, Strip


def shown(length, now):
    stops = [Stop(number, "Occupation", "closed") for number in range(1, length + 1)]
    strip = Strip("cycle", Cycle(number=now) if now else None, stops)
    return [stop.number for stop in strip.nearby().stops]


def test_a_season_of_the_usual_length_is_shown_whole():
    assert shown(7, now=5) == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("now", "first", "last"), [(1, 1, 14), (30, 24, 37), (60, 47, 60), (None, 47, 60)]
)
def test_a_long_season_shows_fourteen_cycles_around_the_present(now, first, last):
    assert shown(60, now) == list(range(first, last + 1))
