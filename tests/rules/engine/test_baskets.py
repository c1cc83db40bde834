from dataclasses import replace

import pytest

from rules.engine.adjusting import common_deals
from rules.engine.changes import Add, Adjust, DropMark, edit
from rules.engine.crew import Item
from rules.engine.deals import Deal
from rules.engine.fields import Option, Pick, Picks, options
from rules.engine.prompts import MOST_BASKET_LINES
from rules.engine.refusal import Refusal
from tests.rules.engine.toy import BAND, SCAR, answer, go_back, sit_down

PRICES = {"Rope": 3, "Lamp": 6, "Air": 0}
DONE = {"done": True}


def market(play):
    def buy(line_id, values):
        play.change(Add(Item(id=line_id, name=values["ware"], value=1)))
        play.adjust("gold", -PRICES[values["ware"]], "Bought")
        return values["ware"]

    def give(_, values):
        play.change(edit(play.crew.item(values["item"]), "holder", "ada"))
        return "Given"

    def stashed():
        return [Pick("item", "Item", tuple(Option(i.id, i.name) for i in play.crew.stash))]

    deals = [
        Deal("buy", "Buy", lambda: [Picks("ware", "Ware", options(PRICES))], buy, each="ware"),
        Deal("give", "Give", stashed, give),
        Deal("steal", "Steal", list, give, barred="The guard is watching"),
    ]
    play.shop("market", "Market", deals, ["gold"])


def by_hand(play):
    play.shop("adjust", "Adjust", common_deals(play))


def add(deal, **values):
    return {"add": [{"deal": deal, "values": values}]}


def buy(*wares):
    return add("buy", ware=list(wares))


def lines(run):
    return [line.text for line in run.prompt.lines]


def test_basket_stays_open_until_done_and_shows_what_is_left():
    playthrough, run = answer(sit_down(market), buy("Rope", "Lamp"))

    assert (lines(run), run.prompt.purse) == (["Rope", "Lamp"], (("gold", 1),))
    assert answer(playthrough, DONE)[1].prompt is None


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ([], "A basket takes"),
        ({"buy": []}, "A basket takes"),
        ({"add": "Rope"}, "are lists"),
        ({"add": ["Rope"]}, "The deals here are"),
        (add("haggle"), "The deals here are"),
        (add("steal"), "guard is watching"),
        (add("give"), "Nothing to choose from"),
        (buy(), "Tick at least one"),
        (buy("Moon"), "not one of the choices"),
        ({"add": buy("Lamp")["add"] * 2}, "Not enough gold"),
        ({"add": buy("Air")["add"] * (MOST_BASKET_LINES + 1)}, "at most"),
    ],
)
def test_bad_addition_is_refused(given, reason):
    with pytest.raises(Refusal, match=reason):
        answer(sit_down(market), given)


def test_removing_a_line_removes_those_that_depend_on_it():
    playthrough, run = answer(sit_down(market), buy("Rope", "Lamp"))
    rope = run.prompt.lines[0].id

    _, run = answer(playthrough, add("give", item=rope), {"remove": [rope]})

    assert (lines(run), run.crew.count("gold")) == (["Lamp"], 4)


def test_removing_something_that_is_no_line_removes_nothing():
    _, run = answer(sit_down(market), buy("Rope"), {"remove": ["Rope"]})

    assert lines(run) == ["Rope"]


def test_removed_lines_id_is_never_used_again():
    playthrough, first = answer(sit_down(market), buy("Rope"))

    _, second = answer(playthrough, {"remove": [first.prompt.lines[0].id]} | buy("Rope"))

    assert second.prompt.lines[0].id != first.prompt.lines[0].id


def test_line_that_stops_working_leaves_no_trace_and_must_be_removed():
    playthrough, _ = answer(sit_down(market), buy("Rope", "Lamp"), DONE)
    poorer = replace(playthrough, crew=Adjust("band", "gold", -5).apply(BAND))

    run = poorer.run()

    assert [item.name for item in run.crew.stash] == ["Rope"]
    with pytest.raises(Refusal, match="Remove the line"):
        answer(poorer, DONE)
    assert answer(poorer, {"remove": [run.prompt.lines[1].id]} | DONE)[1].prompt is None


def test_finished_basket_can_be_reopened():
    playthrough, _ = answer(sit_down(market), buy("Rope"), DONE)

    assert lines(go_back(playthrough, "market", buy("Lamp"))[1]) == ["Rope", "Lamp"]


def test_default_empties_the_basket_and_leaves():
    playthrough, run = answer(sit_down(market), buy("Rope"))

    _, run = answer(playthrough, run.prompt.default())

    assert (run.prompt, run.changes) == (None, [])


def test_clearing_a_mark_that_has_since_gone_is_a_problem_on_its_line():
    playthrough, _ = answer(sit_down(by_hand), add("clear_mark", mark="ada:scar"))

    run = replace(playthrough, crew=DropMark("ada", SCAR).apply(BAND)).run()

    assert run.prompt.lines[0].problem


def test_a_purchase_takes_one_run_and_comes_to_the_same_as_any_answer():
    runs = []
    playthrough, run = answer(sit_down(lambda play: runs.append(1) or market(play)), buy("Rope"))
    expected = playthrough.answered(run.prompt, buy("Lamp", "Air"))
    runs.clear()

    added = playthrough.added_to("market", buy("Lamp", "Air") | {"remove": [], "done": False})

    assert (added, len(runs)) == (expected, 1)
    assert lines(added[1]) == ["Rope", "Lamp", "Air"]


@pytest.mark.parametrize(
    ("key", "given"),
    [
        ("market", {"add": buy("Lamp")["add"] * 2}),
        ("market", buy("Lamp", "Moon")),
        ("market", add("steal")),
        ("market", {"add": "Rope"}),
        ("market", buy("Rope") | DONE),
        ("market", buy("Rope") | {"remove": ["a line"]}),
        ("market", buy("Rope") | {"remove": 0}),
        ("market", buy("Rope") | {"haggle": True}),
        ("market", "Rope"),
        ("elsewhere", buy("Rope")),
    ],
)
def test_nothing_but_a_sound_purchase_takes_the_short_way(key, given):
    playthrough, _ = answer(sit_down(market), buy("Air"))

    assert playthrough.added_to(key, given) is None


def test_a_basket_that_is_done_is_not_added_to_the_short_way():
    playthrough, _ = answer(sit_down(market), buy("Air"), DONE)

    assert playthrough.added_to("market", buy("Rope")) is None
