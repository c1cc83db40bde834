"""What the phones may say, and what they are told back."""

from uuid import uuid4

import pytest

from rules.engine.refusal import Conflict, Refusal
from tests.club import Club
from tests.live import Live

pytestmark = pytest.mark.django_db


@pytest.fixture
def live():
    club = Club("Vipers", "Harpies", "Rats")
    return Live(club, *club.gangs[:2])


def texts(live):
    return [line.text for line in live.standing.log if not line.is_undone]


def test_a_casualty_that_both_phones_recorded_is_one_line_and_is_undone_as_one(live):
    ids = {live.fell("Vipers Queen", "Harpies Kid", round=n) for n in (1, 2)}
    (line,) = live.standing.log
    assert (line.text, set(line.ids)) == ("Queen (Vipers) left Kid (Harpies) Out of Action", ids)

    live.send("undo", undoes=line.ids)

    assert (texts(live), live.log.state.takedowns) == ([], {})


def test_two_accounts_of_who_did_it_count_once_and_are_both_doubted(live):
    live.fell("Vipers Queen", "Harpies Kid")
    wrong = live.fell("Vipers Sister", "Harpies Kid")
    assert [line.is_doubted for line in live.standing.log] == [True, True]
    assert len(live.log.state.takedowns) == 1

    live.send("undo", undoes=(wrong,))

    assert not any(line.is_doubted for line in live.standing.log)
    assert [blow.by for blow in live.log.state.takedowns.values()] == [live.id_of("Vipers Queen")]


def test_an_id_counts_once_and_cannot_say_something_else(live):
    event = live.send("deed", target="Vipers Kid", key="assists")
    version = live.standing.version

    live.send("deed", id=event, target="Vipers Kid", key="assists")
    with pytest.raises(Conflict, match="different event"):
        live.send("deed", id=event, target="Vipers Queen", key="assists")

    assert (texts(live), live.standing.version) == (["Kid (Vipers): Assist"], version)


def test_undoing_a_mark_gives_back_the_one_before(live):
    cell = f"{live.id_of('Vipers Queen')}.wounds"
    live.send("mark", target="Vipers Queen", key="wounds", value=1)
    last = live.send("mark", target="Vipers Queen", key="wounds", value=0)
    assert live.standing.log[-1].reverts == ((cell, 1),)

    live.send("undo", undoes=(last,))

    assert live.standing.cells[cell] == 1


def test_a_roll_stays_through_an_undo_and_a_second_try(live):
    roll = live.send("roll", target="Harpies Kid", faces=(6, 6))
    live.send("undo", undoes=(roll,))
    live.send("roll", target="Harpies Kid", faces=(6, 6))

    for again in ({"faces": (1, 1)}, {}):
        with pytest.raises(Conflict, match="already rolled 6, 6"):
            live.send("roll", target="Harpies Kid", **again)

    (line,) = live.standing.log
    assert "Memorable Death" in line.text
    assert not line.can_undo


@pytest.mark.parametrize(
    ("kind", "said", "cause"),
    [
        ("takedown", {"by": "Vipers Kid", "target": str(uuid4())}, "target is not in this battle"),
        ("takedown", {"by": str(uuid4()), "target": "Vipers Kid"}, "did it is not in this battle"),
        ("takedown", {"target": "Vipers"}, "target is not in this battle"),
        ("takedown", {"by": "Vipers Kid", "target": "Vipers Kid"}, "name nobody"),
        ("takedown", {"target": "Vipers Kid", "key": "x"}, "has no “key”"),
        ("mark", {"target": "Vipers Kid", "key": "wounds", "value": 2}, "from 0 to 1"),
        ("mark", {"target": "Vipers Kid", "key": "wounds"}, "what it is now"),
        ("mark", {"target": "Vipers Kid", "key": "assists", "value": 1}, "no mark called"),
        ("deed", {"target": "Vipers", "key": "assists"}, "no deed called"),
        ("roll", {"target": "Vipers Kid", "faces": (7, 1)}, "shows 1 to 6"),
        ("round", {"value": 0}, "from 2 to 99"),
        ("undo", {}, "which events"),
    ],
)
def test_what_cannot_be_is_refused_with_the_cause(live, kind, said, cause):
    with pytest.raises(Refusal, match=cause):
        live.send(kind, **said)

    assert not live.row.events.exists()


def test_after_the_end_only_a_repeat_is_taken(live):
    event = live.fell("Vipers Queen", "Harpies Kid")
    live.finish()

    live.fell("Vipers Queen", "Harpies Kid", id=event)
    with pytest.raises(Conflict, match=r"has ended.*Battle 1"):
        live.fell("Vipers Queen", "Harpies Sister")

    assert live.row.events.count() == 1
