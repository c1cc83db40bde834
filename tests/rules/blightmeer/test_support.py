import pytest

from rules.blightmeer import GAME
from tests.rules.answers import deal
from tests.rules.blightmeer.table import (
    GUARD,
    agent,
    barred_on,
    briefing,
    get_ready,
    hiring_hall,
    house_rules,
    post_game,
)
from tests.rules.blightmeer.warbands import a_warband, discount, foe, hired, peer, us
from tests.rules.fallout_factions.table import refused

HIRKEL, SELLSWORD, SKAGNEAL = "Hirkel the Archbishop", "Sellsword", "Skagneal the Folk Hero"
INQUISITOR, ROLAND = "Grand Inquisitor", "Roland the Wandering Knight"
LAW = (HIRKEL, SELLSWORD, SKAGNEAL, INQUISITOR, ROLAND)
THREE_WAY = ("Choir", "Knives")
RICH = a_warband(gold=500)
HOLDER = a_warband(marks=[discount(INQUISITOR)])


def only(*agents, **numbers):
    drawn = {name: {"in_campaign": int(name in agents)} for name in LAW}
    return GAME.rulebook({"factions": {"Law": {"agents": drawn}}, "numbers": numbers})


def barred(**about):
    return barred_on(hiring_hall(**about))


def support(**about):
    purse = dict(hiring_hall(**about).purse)["Faction Support"]
    assert briefing(**about)["Faction Support"].startswith(f"{purse}g")
    return purse


# Routing


@pytest.mark.parametrize(
    ("kind", "against", "threshold"),
    [
        ("ordinary", ("Choir",), 6),
        ("special", ("Choir",), 8),
        ("finale", ("Choir",), 8),
        ("ordinary", THREE_WAY, 8),
        ("special", THREE_WAY, 8),
    ],
)
def test_rout_threshold_rises_by_two_and_never_twice(kind, against, threshold):
    assert briefing(kind=kind, against=against)["Rout threshold"].split()[0] == str(threshold)


def test_rout_threshold_starts_from_the_warbands_own():
    told = briefing(a_warband(kind="Undead"), kind="special")["Rout threshold"]

    assert told == "9 (7 for the warband + 2 for the Special Scenario)"


# How much


@pytest.mark.parametrize(
    ("kind", "own", "theirs", "gold"),
    [
        ("ordinary", 2, 4, 30),
        ("ordinary", 3, 3, 0),
        ("ordinary", 4, 2, 0),
        ("special", 4, 2, 50),
        ("special", 2, 4, 80),
        ("finale", 0, 9, 50),
        ("finale", 9, 0, 50),
    ],
)
def test_support_is_15_a_win_behind_and_50_more_in_a_special_but_only_50_in_the_finale(
    kind, own, theirs, gold
):
    assert support(kind=kind, peers=[foe(theirs), us(own)]) == gold


def test_three_way_support_is_the_gap_to_the_most_wins_at_that_table():
    peers = [foe(9, name="Elsewhere"), foe(4, name="Knives"), foe(2), us(1)]

    assert support(peers=peers, against=THREE_WAY) == 45


def test_support_is_spent_before_gold_and_the_rest_of_it_is_lost():
    after = get_ready(agent(HIRKEL), crew=RICH, kind="special")

    assert (after.gold, after.crew.count("support"), after.hired) == (500, 0, [HIRKEL])
    assert "10g of Faction Support goes unspent" in after.said("note")


def test_own_gold_tops_support_up():
    after = get_ready(agent(ROLAND), GUARD, crew=a_warband(gold=30), kind="special")

    assert after.gold == 5
    assert briefing(after, kind="special")["Hired"] == f"City Guard, {ROLAND}"


def test_what_cannot_be_paid_for_is_barred():
    assert barred(kind="special") == {ROLAND: "Costs 55g, and Support and gold come to 50g"}


# What may be hired


@pytest.mark.parametrize("kind", ["special", "finale"])
def test_a_special_scenario_needs_an_agent(kind):
    with refused("at least one Agent"):
        get_ready(GUARD, kind=kind)


def test_an_ordinary_game_needs_none():
    assert get_ready().hired == []


def test_the_cheapest_agent_serves_for_all_the_support_if_none_is_affordable():
    book = only(INQUISITOR, ROLAND, special_support=30)

    after = get_ready(crew=a_warband(gold=10), book=book, kind="special")

    assert (after.hired, after.gold) == ([INQUISITOR], 10)
    assert dict(after.asked("hire")[0].purse)["Faction Support"] == 0


def test_no_agent_is_granted_to_a_warband_whose_gold_can_make_up_the_price():
    with refused("at least one Agent"):
        get_ready(crew=a_warband(gold=5), book=only(ROLAND), kind="special")


def test_a_special_scenario_is_played_without_an_agent_if_there_is_none():
    assert "without one" in get_ready(book=only(), kind="special").said("warning")


def test_at_most_four_faction_units():
    after = get_ready(agent(HIRKEL), agent(ROLAND), GUARD, GUARD, crew=RICH, kind="special")

    assert after.barred("hire")["City Guard"] == "At most 4 Faction Units"
    assert after.barred("hire")[SELLSWORD] == "At most 4 Faction Units"
    assert after.barred("hire")[HIRKEL] == "Already hired"


def test_an_ordinary_game_allows_one_agent_and_three_henchmen():
    assert "At most 1 Agent" in get_ready(agent(HIRKEL), crew=RICH).barred("hire")[ROLAND]
    assert "At most 3" in get_ready(*[GUARD] * 3, crew=RICH).barred("hire")["City Guard"]
    assert len(get_ready(*[GUARD] * 3, agent(HIRKEL), crew=RICH).hired) == 4


def test_a_switch_caps_agents_in_special_scenarios_too():
    book = house_rules(cap_special_agents=True)

    with refused("At most 1 Agent"):
        get_ready(agent(HIRKEL), agent(ROLAND), crew=RICH, book=book, kind="special")


def test_only_the_agents_drawn_for_the_campaign_are_for_hire():
    (pick,) = hiring_hall(crew=RICH, book=only(*LAW[1:])).deals[0].inputs

    assert tuple(option.key for option in pick.options) == LAW[1:]


def test_a_typed_in_agent_counts_as_one_but_cannot_undercut_the_list():
    assert get_ready(deal("typed_agent", name="Wren", cost=30), kind="special").hired == ["Wren"]
    with refused("listed Faction Unit"):
        get_ready(deal("typed_agent", name="grand inquisitor", cost=1), kind="special")


def test_hires_are_kept_until_the_next_hiring_and_a_special_rounds_until_the_next_special():
    crew = a_warband(marks=[hired(ROLAND, 4, special=False), hired(SELLSWORD, 3)])

    assert get_ready(crew=crew).hired == [SELLSWORD]
    assert get_ready(agent(HIRKEL), crew=crew, kind="special").hired == [HIRKEL]


# One warband for each Agent


@pytest.mark.parametrize(
    ("kind", "readiness", "hired_in", "is_taken"),
    [
        ("special", "ready", 6, True),
        ("special", "played", 6, True),
        ("special", "ready", 3, False),
        ("ordinary", "ready", 6, True),
        ("ordinary", "played", 6, False),
        ("ordinary", "set_up", 6, False),
    ],
)
def test_an_agent_is_taken_for_a_whole_special_round_but_only_one_ordinary_game(
    kind, readiness, hired_in, is_taken
):
    writ = peer("Writ", "Law", 0, hired(HIRKEL, hired_in), readiness=readiness)

    found = barred(crew=RICH, kind=kind, peers=[writ, us(), foe()])

    assert found == ({HIRKEL: "Hired by Writ"} if is_taken else {})


def test_a_typed_in_agent_also_serves_one_warband():
    peers = [peer("Writ", "Law", 0, hired("Wren"), readiness="ready"), us(), foe()]

    with refused("Hired by Writ"):
        get_ready(deal("typed_agent", name="WREN", cost=30), kind="special", peers=peers)


def test_a_faction_with_more_players_than_agents_shares_them_between_tables_only():
    peers = [peer("Writ", "Law", 0, hired(HIRKEL), readiness="ready"), us(), foe()]
    about = {"crew": RICH, "book": only(HIRKEL), "peers": peers}

    assert HIRKEL not in barred(kind="special", **about)
    assert barred(against=("Writ",), **about)[HIRKEL] == "Hired by Writ"


def test_a_second_agent_cannot_be_the_last_one_that_another_warband_needs():
    about = {"kind": "special", "peers": [us(), peer("Writ"), foe()], "book": only(HIRKEL, ROLAND)}

    after = get_ready(agent(HIRKEL), crew=RICH, **about)

    assert after.barred("hire")[ROLAND] == "That would leave no Agent for Writ"


# Who spends first


@pytest.mark.parametrize("ahead", [peer("Writ", "Law", 5), foe(5, "set_up"), foe(5, "waiting")])
def test_most_wins_spends_first_in_a_special_round(ahead):
    about = {"kind": "special", "peers": [ahead, us(1)]}
    waiting = f"Waiting for {ahead.name} to spend Faction Support first"

    assert barred(**about) == dict.fromkeys(LAW, waiting) | {"City Guard": "Not your turn yet"}
    assert briefing(**about)["Spending order"] == waiting
    assert hiring_hall(**about).required
    with refused(waiting):
        get_ready(**about)
    with refused("Not your turn yet"):
        get_ready(deal("typed_agent", name="Wren", cost=1), **about)


@pytest.mark.parametrize(
    "peers",
    [
        [peer("Writ", "Law", 5, readiness="ready"), foe(5, "played"), us(1)],
        [foe(5, "set_up", name="Elsewhere"), us(1), foe(0)],
        [us(5), peer("Writ", "Law", 5), foe(1, "set_up")],
    ],
)
def test_nobody_waits_for_the_ready_for_other_tables_of_other_factions_or_for_those_behind(peers):
    assert get_ready(agent(HIRKEL), kind="special", peers=peers).hired == [HIRKEL]


def test_fewest_wins_has_the_first_pick_of_agents_in_an_ordinary_round():
    peers = [us(2), foe(4), peer("Writ", "Law", 1), foe(3, name="Elsewhere")]

    assert "Waiting for Writ" in barred(crew=RICH, peers=peers)[HIRKEL]
    assert get_ready(GUARD, peers=peers).hired == ["City Guard"]


@pytest.mark.parametrize(
    ("writ", "their_foes_wins"),
    [
        (peer("Writ", "Law", 1), 1),
        (peer("Writ", "Law", 2), 3),
        (peer("Writ", "Law", 1, readiness="waiting"), 3),
        (peer("Writ", "Underworld", 1), 3),
        (peer("Writ", "Law", 1, facing="Someone level"), 3),
    ],
)
def test_an_ordinary_round_waits_only_for_a_set_up_rival_with_support(writ, their_foes_wins):
    peers = [us(2), foe(4), writ, foe(their_foes_wins, name="Elsewhere")]

    assert barred(crew=RICH, peers=peers) == {}


# The winner's discount


def win_with(*agents, crew=RICH, result="won", kind="special", **more):
    ready = get_ready(*map(agent, agents), crew=crew, kind=kind)
    return post_game(ready, kind=kind, result=result, **more)


def test_winning_a_special_scenario_makes_a_50g_agent_cost_25g():
    won = win_with(INQUISITOR)

    again = get_ready(agent(INQUISITOR), crew=won, number=10)

    assert won.gold - again.gold == 25
    assert won.said("warning") == ""


@pytest.mark.parametrize(
    ("faction", "name", "price"),
    [("Underworld", "Echo the Thief", 18), ("Law", SELLSWORD, 23), ("Law", ROLAND, 28)],
)
def test_half_price_is_rounded_up(faction, name, price):
    crew = a_warband(faction=faction, marks=[discount(name)], gold=100)

    assert get_ready(agent(name), crew=crew).gold == 100 - price
    assert briefing(crew)["Discount"] == f"{name} for {price}g"


@pytest.mark.parametrize("about", [{"result": "lost"}, {"kind": "ordinary"}])
def test_a_loss_or_an_ordinary_win_earns_no_discount(about):
    assert win_with(INQUISITOR, **about).discounts == []


def test_a_second_win_with_the_same_agent_adds_nothing_but_another_agent_earns_its_own():
    assert win_with(INQUISITOR, crew=HOLDER).crew.marked("half_price") == [discount(INQUISITOR)]
    assert win_with(HIRKEL, crew=HOLDER).discounts == [INQUISITOR, HIRKEL]


def test_a_win_with_two_agents_earns_a_discount_on_one():
    assert win_with(HIRKEL, ROLAND, discount=ROLAND).discounts == [ROLAND]


def test_a_winner_who_skipped_getting_ready_is_asked_for_their_agent_and_warned():
    after = post_game(kind="special", result="won", agent_used=SELLSWORD)

    assert after.discounts == [SELLSWORD]
    assert "No Agent was hired" in after.said("warning")
    assert post_game(kind="special", result="won", agent_used="None of these").discounts == []


def test_a_typed_in_agent_joins_the_list_of_a_warband_that_won_with_it():
    ready = get_ready(deal("typed_agent", name="Wren", cost=31), kind="special")
    won = post_game(ready, kind="special", result="won")

    assert won.gold - get_ready(agent("Wren"), crew=won, number=10).gold == 16


def test_a_holder_takes_their_agent_before_others_spend_but_nothing_else():
    peers = [peer("Writ", "Law", 5), foe(4, "set_up"), us(1)]

    after = get_ready(agent(INQUISITOR), crew=HOLDER, kind="special", peers=peers)

    assert after.hired == [INQUISITOR]
    assert set(after.barred("hire", 0)) == {*LAW, "City Guard"} - {INQUISITOR}
    assert "Waiting for Writ and Choir" in after.barred("hire", 0)[HIRKEL]


@pytest.mark.parametrize(
    ("kind", "readiness", "is_reserved"),
    [("special", "waiting", True), ("special", "ready", False), ("ordinary", "set_up", False)],
)
def test_an_agent_is_reserved_in_special_rounds_until_its_holder_is_ready(
    kind, readiness, is_reserved
):
    peers = [us(5), foe(), peer("Writ", "Law", 1, discount(HIRKEL), readiness=readiness)]

    found = barred(crew=RICH, kind=kind, peers=peers)

    assert found == ({HIRKEL: "Reserved for Writ until they are ready"} if is_reserved else {})


def test_of_two_holders_the_one_with_more_wins_has_the_claim():
    def writ(wins):
        return peer("Writ", "Law", wins, discount(INQUISITOR))

    about = {"crew": HOLDER, "kind": "special"}

    assert "Reserved for Writ" in barred(peers=[writ(4), us(3), foe()], **about)[INQUISITOR]
    assert INQUISITOR not in barred(peers=[foe(9, "set_up"), us(3), writ(2)], **about)


def test_claims_on_every_agent_cannot_leave_the_first_to_spend_with_none():
    peers = [us(5), foe(), peer("Writ", "Law", 2, discount(HIRKEL), discount(ROLAND))]

    after = get_ready(agent(HIRKEL), kind="special", peers=peers, book=only(HIRKEL, ROLAND))

    assert "Reserved for Writ" in after.barred("hire", 0)[ROLAND]
