from campaigns.club.history.past import as_it_stood, moments
from campaigns.corrections.correcting import Ruling
from campaigns.corrections.voiding import void
from campaigns.play.battles import services as battles
from campaigns.play.crews.sheets import sheet_of


def past(club, gang, key):
    return as_it_stood(gang, next(moment for moment in moments(gang) if moment.key == key))


def today(club, gang):
    return sheet_of(club.roster(gang), club.campaign.game, club.campaign.rulebook)


def caveats(then):
    return [f"{caveat.battle} {caveat.text}" for caveat in then.caveats]


def test_each_moment_is_the_roster_that_was_seen_then(club):
    vipers, harpies = club.gangs
    club.fight(vipers, harpies, club.unclaimed())
    seen = {"battle-1": today(club, vipers)}
    club.skip_cycle()
    seen["cycle-1"] = today(club, vipers)
    battle = club.report(vipers, harpies)
    club.write_up(battle, vipers, [66], {"Kid": {"ended": "out"}})
    seen["battle-2"] = today(club, vipers)
    club.spend(vipers, 50)
    strays = club.found("Strays")

    assert {moment.key: as_it_stood(vipers, moment).sheet for moment in moments(vipers)} == seen
    assert [card.name for card in seen["battle-2"].gone] == ["Kid"]
    assert past(club, strays, "battle-1").sheet is None
    assert caveats(past(club, harpies, "battle-2")) == [
        "Battle 2 is still being written up for Harpies."
    ]


def test_a_stake_confirmed_late_counts_without_the_battles_between(club):
    vipers, harpies = club.gangs
    first = club.report(vipers, harpies, winner=vipers, stake=club.unclaimed())
    club.write_up(first, vipers)
    club.fight(vipers, club.found("Strays"), approved=False)
    club.confirm(first, harpies)

    sums = past(club, vipers, "battle-1").sheet.sums

    assert (sums["territories"].value, sums["credits"].value) == (3, 720)


def test_a_cycle_leaves_out_the_next_ones_battles(club):
    vipers, harpies = club.gangs
    strays = club.found("Strays")
    club.end_cycle()

    def finish_turn(gang):
        club.play(club.turn(gang))
        club.run_jobs()
        club.play(club.turn(gang))

    finish_turn(vipers)
    finish_turn(harpies)
    seen = today(club, vipers)
    club.fight(vipers, harpies)
    finish_turn(strays)

    assert past(club, vipers, "cycle-1").sheet == seen != today(club, vipers)


def test_a_later_correction_or_void_is_said_and_left_out(club):
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies, approved=False)
    seen = today(club, vipers)
    assert past(club, vipers, "battle-1").caveats == []

    battles.send_back(club.arbitrator, battle, "The Kid went down")
    club.write_up(battle, vipers, [66], {"Kid": {"ended": "out"}})
    corrected = past(club, vipers, "battle-1")
    void(club.arbitrator, battle, Ruling("Never played"))
    voided = past(club, vipers, "battle-1")

    assert corrected.sheet == voided.sheet == seen
    assert caveats(corrected) == ["Battle 1 was later corrected. This is from before that."]
    assert caveats(voided) == ["Battle 1 was later voided. This is from before that."]
