import pytest

from campaigns.models import Sequence
from campaigns.play.cycles import services as cycles
from campaigns.play.cycles.foresight import foreseen_defaults
from rules.engine.refusal import Conflict


def apply_defaults(club):
    cycles.apply_defaults(club.arbitrator, club.cycle)
    club.run_jobs()


def reach_update_roster(club, gang):
    club.end_cycle()
    club.play(club.turn(gang))
    club.run_jobs()
    return club.turn(gang)


def test_defaults_are_for_a_cycle_that_has_ended(club):
    with pytest.raises(Conflict, match="no defaults are needed"):
        apply_defaults(club)


def test_defaults_train_collect_and_carry_reports_once(club):
    vipers = club.gangs[0]
    battle = club.report(*club.gangs)
    club.end_cycle()

    cycles.apply_defaults(club.arbitrator, club.cycle)
    apply_defaults(club)

    battle.refresh_from_db()
    assert (club.cycle.number, battle.cycle_number) == (2, 1)
    assert (club.credits(vipers), club.xp(vipers, "Queen")) == (745, 63)
    assert club.campaign.feed.filter(text__contains="defaults").count() == 1


def test_defaults_buy_nothing_from_a_basket_left_open(club):
    vipers = club.gangs[0]
    sequence = reach_update_roster(club, vipers)
    recruit = {"deal": "recruit", "values": {"profile": "Escher Little Sister", "name": "Tot"}}
    club.answer(sequence, "trade", {"add": [recruit]})

    apply_defaults(club)

    assert (club.credits(vipers), club.totals(vipers)["rating"]) == (745, 300)


def test_defaults_keep_the_actions_that_a_player_had_chosen(club):
    vipers = club.gangs[0]
    club.end_cycle()
    work = {club.model(vipers, "Kid").id: {"action": "Work Territory"}}
    club.fill(club.turn(vipers), actions=work)

    apply_defaults(club)

    assert club.credits(vipers) == 745 + 15


def test_an_advancement_waits_with_its_roll(club):
    vipers = club.gangs[0]
    club.fight(*club.gangs)
    sequence = reach_update_roster(club, vipers)
    key = club.run(sequence).prompt.key
    club.answer(sequence, key, {key: [6, 4]})
    apply_defaults(club)
    assert club.totals(vipers)["rating"] == 300

    sequence = reach_update_roster(club, vipers)
    assert club.run(sequence).prompt.title.startswith("Kid rolled 10")
    club.play(sequence, advancement="T")

    assert club.totals(vipers)["rating"] == 320


def test_a_player_who_gets_there_before_the_job_is_not_played_twice(club):
    vipers = club.gangs[0]
    club.end_cycle()
    cycles.apply_defaults(club.arbitrator, club.cycle)

    club.play(club.turn(vipers))
    club.run_jobs()

    assert (club.cycle.number, club.xp(vipers, "Queen")) == (2, 63)


def test_a_death_by_default_is_announced_first(club):
    vipers = club.gangs[0]
    for name in ("Queen", "Matriarch"):
        harm = "In Recovery" if name == "Queen" else "Critical Injury"
        club.adjust(vipers, "harm", fighter=club.model(vipers, name).id, harm=harm)
    club.end_cycle()

    preview = foreseen_defaults(club.cycle, vipers.turns.get())
    apply_defaults(club)

    assert "Matriarch has no Medical Escort and dies." in preview
    assert not club.model(vipers, "Matriarch").active
    assert "In Recovery" not in club.marks(vipers, "Queen")


def test_a_default_takes_the_critically_injured_to_the_doc_with_the_apps_dice(club):
    vipers = club.gangs[0]
    club.adjust(vipers, "harm", fighter=club.model(vipers, "Kid").id, harm="Critical Injury")

    club.skip_cycle()

    roll = vipers.sequences.get(kind=Sequence.Kind.UPDATE).rolls[0]
    assert (roll["label"], roll["by_app"]) == ("Kid: the Doc", True)
    assert club.credits(vipers) == 745 - 30
