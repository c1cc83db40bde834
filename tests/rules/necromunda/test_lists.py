"""What the shipped lists and their gear change. Figures are from the lists' source."""

from dataclasses import replace

import pytest

from rules.engine.crew import Crew
from rules.engine.facts import FoundingFacts
from rules.engine.prompts import Grid
from rules.engine.refusal import Refusal
from rules.necromunda import GAME
from rules.necromunda.skills import skill_sets
from tests.rules.answers import deal, order
from tests.rules.necromunda.gangs import a_gang, ganger, gangers, injury, leader, model
from tests.rules.necromunda.table import (
    After,
    buy,
    move,
    recruit,
    redistribute,
    sell,
    sit_down,
    take_actions,
    trade,
    type_in,
    update_roster,
)

BOOK = GAME.rulebook()
QUEEN = recruit("Escher Gang Queen", "Vex")
PRIME = recruit("Van Saar Prime", "Vex")


class Builder:
    """A founding, left open at its shop."""

    def __init__(self, faction, *deals, book=BOOK):
        gang = Crew(id="Venom", name="Venom", faction=faction)
        self.book, self.playthrough = book, sit_down(GAME.founding, gang, FoundingFacts(), book)
        self.run = self.playthrough.run()
        if isinstance(self.run.prompt, Grid):
            self.answer({})
        for each in deals:
            self.add(each)

    def answer(self, answer):
        self.playthrough, self.run = self.playthrough.answered(self.run.prompt, answer)

    def add(self, made):
        self.answer({"add": [order(self.run.prompt, *made)]})

    def line(self, name):
        return next(f.id for f in self.run.crew.roster if f.name == name)

    @property
    def now(self):
        return After(self.run.crew, self.book)

    def weapons(self, name):
        return {weapon.name: weapon for weapon in self.now[name].card.weapons}

    def founded(self, credits=0):
        return After(replace(self.run.crew, status="active", counters={"credits": credits}))


def choose(what, whose, choice):
    return deal(what, holder=whose, choice=choice)


def test_a_card_shows_a_weapons_profile_and_its_traits_reminders():
    built = Builder("House Escher", QUEEN, buy("Heavy stubber", to="Vex"))

    (line,) = built.weapons("Vex")["Heavy stubber"].profiles
    assert line.stats == {"SR": "20", "LR": "40", "Str": "4", "AP": "-1", "L": "1"}
    assert line.traits == ("Heavy", "Rapid Fire (2)")
    (card,) = GAME.cards(built.run.crew.roster, built.run.crew, BOOK)
    assert set(line.traits) <= {each.name for each in card.reminders}


def test_built_in_weapons_are_free_and_an_option_replaces_one():
    built = Builder("House Escher", QUEEN, recruit("Khimerix", "Fang"))
    assert set(built.weapons("Fang")) == {"Chemical cloud breath", "Talons"}

    built.add(choose("upgrade", "Fang", "Razor-sharp talons, in place of Talons"))

    assert set(built.weapons("Fang")) == {"Chemical cloud breath", "Razor-sharp talons"}
    assert (built.now["Fang"].value, built.now.credits) == (220 + 25, 1000 - 135 - 245)


@pytest.mark.parametrize(
    ("faction", "profile", "items", "why"),
    [
        ("House Van Saar", "Van Saar Prime", ["Mesh armour", "Mesh armour"], "one suit"),
        ("House Van Saar", "Van Saar Prime", ["Light carapace armour"], "a Gunner only"),
        ("House Van Saar", "Van Saar Prime", ["Mono-sight"], "no weapon free"),
        ("House Van Saar", "Van Saar Prime", ["Lasgun", "Mono-sight", "Infra-sight"], "one acc"),
        ("House Escher", "Escher Gang Queen", ["Lasgun", "Shotgun: acid ammo"], "lacks"),
        ("House Escher", "Khimerix", ["Lasgun"], "nothing but its own options"),
        ("Corpse Grinder Cults", "Corpse Grinder Cult Butcher", ["Autopistol"], "Ranged weapons"),
    ],
)
def test_gear_that_a_model_cannot_have_says_why(faction, profile, items, why):
    *allowed, last = items
    built = Builder(faction, recruit(profile, "Vex"), *(buy(n, to="Vex") for n in allowed))

    with pytest.raises(Refusal, match=why):
        built.add(buy(last, to="Vex"))


def test_ammunition_is_a_line_of_its_weapon():
    kit = buy("Shotgun with solid & scatter ammo", "Shotgun: acid ammo", to="Vex")

    (shotgun,) = Builder("House Escher", QUEEN, kit).weapons("Vex").values()

    assert [line.name for line in shotgun.profiles] == ["scatter ammo", "solid ammo", "acid ammo"]


def test_an_accessory_changes_its_own_weapon_alone():
    built = Builder("House Van Saar", PRIME, buy("Lasgun", "Laspistol", to="Vex"))
    gang = replace(built.founded().gang, counters={"credits": 25, "trade_points": 1})

    after = trade(gang, deal("trade", item=["Hotshot las pack"], holder="Vex"), book=BOOK)

    strengths = {w.fitted: w.profiles[0].stats["Str"] for w in after["Vex"].card.weapons}
    assert strengths == {("Hotshot las pack",): "4", (): "3"}


def test_a_sight_moves_with_its_gun():
    kit = buy("Lasgun", "Mono-sight", to="Vex")
    gang = Builder("House Van Saar", PRIME, recruit("Van Saar Tek", "Ona"), kit).founded()

    after = redistribute(gang, move("Lasgun", to="Ona"), book=BOOK)

    assert (after["Vex"].gear, after["Ona"].gear) == ([], ["Lasgun", "Mono-sight"])


def test_a_sight_sells_with_its_gun():
    gang = Builder("House Van Saar", PRIME, buy("Lasgun", "Mono-sight", to="Vex")).founded()
    stashed = redistribute(gang, move("Lasgun", to="The Stash"), book=BOOK)
    assert stashed.stash == ["Lasgun", "Mono-sight"]
    gun = next(each.id for each in stashed.gang.stash if each.name == "Lasgun")

    assert trade(stashed, sell(gun), book=BOOK).stash == []


def test_an_augmetic_never_comes_off():
    boss = recruit("Ogryn Overboss", "Grub")
    gang = Builder("Free Ogryns", boss, buy("Augmetic fist", to="Grub")).founded()

    with pytest.raises(Refusal):
        redistribute(gang, move("Augmetic fist", to="The Stash"), book=BOOK)


def test_a_psy_gheist_is_asked_for_a_power():
    master = recruit("Delaque Master of Shadow", "Vex")
    built = Builder("House Delaque", master, recruit("Delaque Psy-Gheist", "Hush"))
    power = BOOK.skill_sets["Psychoteric Whispers"][1].name
    assert "Hush needs their Wyrd power." in built.run.prompt.outstanding

    built.add(choose("starting-power", "Hush", power))

    assert (built.now["Hush"].skills, built.now["Hush"].value) == ([power], 30)


def test_an_outcast_champion_needs_three_gangers():
    hires = [recruit("Outcast Leader (profile 1)", "Vex"), recruit("Outcast Champion", "Ona")]
    built = Builder("Outcasts", *hires, *(recruit("Outcast Hive Scum", n) for n in "AB"))

    with pytest.raises(Refusal, match="Each Champion needs 3 Gangers, so the gang is 1 short"):
        built.answer({"done": True})


def test_a_venators_legacy_opens_that_houses_list():
    built = Builder("Venators", recruit("House Hunt Leader (profile 1)", "Vex"))
    with pytest.raises(Refusal):
        built.add(buy("Shock whip", to="Vex"))

    built.add(choose("upgrade", "Vex", "House Escher Legacy"))
    built.add(buy("Shock whip", to="Vex"))

    assert built.now["Vex"].gear == ["Shock whip"]


def test_six_orlocks_may_work():
    gang = a_gang(*gangers(6), faction="House Orlock", territories=["Settlement"])

    after = take_actions(gang, {f"Ganger {n}": "Work Territory" for n in range(1, 7)}, book=BOOK)

    assert after.credits == 6 * 15


def ritual(dice, **omens):
    gang = a_gang(leader("Vex"), ganger("Ona", xp=0), faction="Chaos Helots")
    actions = {"Vex": "Lead Ritual", "Ona": "Ritual Focus"}
    return take_actions(gang, actions, book=BOOK, dice=dice, ritual={"ritual": omens})


def test_a_ritual_of_nine_wins_favour_and_its_focus_gains_d3_plus_three():
    after = ritual([4, 4, 3], won=True)

    assert [mark.name for mark in after.gang.marks] == ["Favour of the Blood God"]
    assert after["Ona"].xp == 3 + 3


def test_a_ritual_of_eight_does_nothing():
    after = ritual([4, 4])

    assert (after.gang.marks, after["Ona"].xp) == ((), 0)


def test_a_double_one_makes_a_spawn_of_the_focus_whatever_is_added():
    after = ritual([1, 1, *[3] * 7], won=True, rose=True)

    assert [each.profile for each in after.gang.roster[1:]] == ["Chaos Spawn"]


def test_suit_maintenance_clears_glitches_for_a_hundred():
    spyrer = model("Vex", injury("Glitch", S=-1), tags=["Leader", "Spyrer"])
    gang = a_gang(spyrer, faction="Spyre Hunters", credits=130)

    after = take_actions(gang, {"Vex": "Suit Maintenance"}, book=BOOK)

    assert (after.credits, after["Vex"].injuries) == (30, [])


def test_a_copy_has_the_same_gear_and_is_paid_for():
    built = Builder("House Escher", recruit("Escher Gang Sister", "Ona"), buy("Lasgun", to="Ona"))

    built.answer({"copy": {"line": built.line("Ona"), "name": "Pia"}})

    assert (built.now["Pia"].gear, built.now.credits) == (["Lasgun"], 1000 - 2 * (40 + 15))


def test_hires_can_be_renamed_and_reordered_and_keep_their_gear():
    sister = recruit("Escher Gang Sister", "Ona")
    built = Builder("House Escher", QUEEN, sister, buy("Lasgun", to="Ona"))

    built.answer({"raise": built.line("Ona")})
    built.answer({"rename": {"line": built.line("Ona"), "name": "Pia"}})

    assert (built.now.roster, built.now["Pia"].gear) == (["Pia", "Vex"], ["Lasgun"])


def test_a_second_hire_of_one_name_is_numbered():
    built = Builder("House Escher", QUEEN, recruit("Escher Gang Sister", "Vex"))

    assert built.now.roster == ["Vex", "Vex 2"]


def test_a_profile_that_is_typed_once_can_be_hired_again():
    built = Builder("Another gang list", type_in("Ona", "Ganger", profile="Drudge", cost=35, T=5))

    built.add(recruit("Drudge", "Pia"))

    assert (built.now["Pia"].stats["T"], built.now.credits) == (5, 1000 - 2 * 35)


def test_hive_scum_keep_the_founding_leaders_archetype():
    hires = [recruit("Outcast Champion", "Ona"), recruit("Outcast Leader (profile 1)", "Vex")]
    hires += [recruit("Outcast Hive Scum", name) for name in "ABC"]
    kinds = {"Vex": "Survivor Archetype", "Ona": "Brawler Archetype"}
    built = Builder("Outcasts", *hires, *(choose("upgrade", *each) for each in kinds.items()))

    gang = update_roster(built.founded(), book=BOOK, retire=["Vex"]).gang

    assert skill_sets(gang.fighters[built.line("A")], gang, BOOK)[0] == ["Cunning"]


def test_a_squat_venator_has_two_power_pack_weapons_at_most():
    legacy = choose("upgrade", "Vex", "Ironhead Squats Legacy")
    two = buy("Drill", "Gem extractor", to="Vex")
    built = Builder("Venators", recruit("Squat Hunt Leader", "Vex"), legacy, two)

    with pytest.raises(Refusal, match="at most 2"):
        built.add(buy("Bolt spitter", to="Vex"))


def test_an_initiate_who_steps_up_to_lead_gives_up_their_guns():
    hires = [recruit(f"Corpse Grinder Cult {n}", n) for n in ("Butcher", "Initiate")]
    built = Builder("Corpse Grinder Cults", *hires, buy("Autopistol", to="Initiate"))

    after = update_roster(built.founded(), book=BOOK, retire=["Butcher"])

    assert ("Leader" in after["Initiate"].tags, after.stash) == (True, ["Autopistol"])


def test_an_augmetics_namesake_at_the_trading_post_takes_its_trade_points():
    gang = Builder("Free Ogryns", recruit("Ogryn Overboss", "Grub")).founded().gang
    gang = replace(gang, counters={"credits": 500, "trade_points": 2})

    with pytest.raises(Refusal):
        trade(gang, deal("trade", item=["Las cutter"], holder="Grub"), book=BOOK)
