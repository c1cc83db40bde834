import pytest

from rules.engine.cards import Card, Total


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ((), "Captain"),
        (("Captain",), "Captain"),
        (("Leader", "Captain", "Hero"), "Captain · Leader, Hero"),
    ],
)
def test_a_card_names_its_profile_once(tags, expected):
    card = Card("m1", "Aldric", "Captain", tags, "", (), (), None, (), Total("Value", ()))
    assert card.described == expected
