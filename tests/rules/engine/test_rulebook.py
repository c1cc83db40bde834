import pytest
from pydantic import ValidationError

from rules.engine.refusal import Refusal
from rules.engine.rulebook import Row, Stat, Table, overlaid, read_folder
from rules.games import all_games


def a_table(dice, *spans):
    rows = [{"rolls": span, "name": f"From {span[0]}"} for span in spans]
    return Table[Row](name="Luck", dice=dice, source="ours", rows=rows)


def test_score_finds_its_row_and_a_row_knows_its_chance():
    table = a_table("2D6", (2, 6), (7, 7), (8, 12))

    assert [table.at(score).span for score in (2, 6, 7, 8)] == ["2–6", "2–6", "7", "8–12"]
    assert table.chance(table.at(7)) == pytest.approx(1 / 6)


def test_gap_in_a_table_is_named():
    with pytest.raises(ValidationError, match=r"Luck has no result for 3, 4\."):
        a_table("D6", (1, 2), (5, 6))


def test_overlap_in_a_table_is_named():
    with pytest.raises(ValidationError, match=r"Luck has more than one result for 3\."):
        a_table("D6", (1, 3), (3, 6))


def test_d66_table_need_not_cover_scores_that_cannot_be_rolled():
    assert a_table("D66", (11, 36), (41, 66)).at(41).name == "From 41"


@pytest.mark.parametrize(
    ("best", "worst", "steps", "result"),
    [(10, 1, 1, 5), (10, 1, -9, 1), (10, 1, 9, 10), (2, 6, 1, 3), (2, 6, 9, 2), (2, 6, -9, 6)],
)
def test_steps_lead_toward_the_best_and_stop_at_the_limits(best, worst, steps, result):
    assert Stat(key="X", name="X", best=best, worst=worst).improved(4, steps) == result


def test_overlay_merges_mappings_replaces_the_rest_and_spares_the_original():
    data = {"numbers": {"a": 1, "b": 2}, "rows": [1, 2]}

    merged = overlaid(data, {"numbers": {"b": 3}, "rows": [9]})

    assert merged == {"numbers": {"a": 1, "b": 3}, "rows": [9]}
    assert data == {"numbers": {"a": 1, "b": 2}, "rows": [1, 2]}


def test_numbers_are_parted_from_their_notes(tmp_path):
    entry = '[numbers.Start]\ngold = { value = 5, source = "ours", label = "Gold" }'
    (tmp_path / "numbers.toml").write_text(entry)

    assert read_folder(tmp_path) == {
        "numbers": {"gold": 5},
        "notes": {"gold": {"source": "ours", "label": "Gold", "group": "Start"}},
    }


def test_house_rules_leave_the_printed_rulebook_alone():
    game = all_games()["necromunda"]

    assert game.rulebook({"numbers": {"budget": 5}}).numbers.budget == 5
    assert game.rulebook().numbers.budget == 1000


@pytest.mark.parametrize(
    "overlay",
    [{"numbers": {"budget": -1}}, {"numbers": {"no_such": 1}}, {"escape": {"dice": "2D6"}}],
)
def test_house_rules_are_validated_like_the_rulebook(overlay):
    with pytest.raises(Refusal):
        all_games()["necromunda"].check(overlay)
