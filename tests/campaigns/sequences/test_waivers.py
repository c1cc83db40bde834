import pytest

from campaigns.play.battles.selectors import review
from campaigns.play.crews import services as crews
from campaigns.sequences.waivers import allow
from rules.engine.refusal import Refusal
from tests.boston import Boston

UNFIT = "Having to miss the battle"


def recruits(*profiles):
    orders = [
        {"deal": "recruit", "values": {"profile": p, "name": f"No. {n}"}}
        for n, p in enumerate(profiles)
    ]
    return {"add": orders, "done": True}


def test_a_refusal_names_its_rule_and_the_arbitrator_can_waive_it(club):
    sequence = crews.found(club.arbitrator, crews.Founding("Elites", "House Escher", None, "Sam"))
    basket = recruits("Escher Gang Queen", "Escher Gang Matriarch", "Escher Gang Matriarch")
    with pytest.raises(Refusal, match="outnumber the rest") as refused:
        club.answer(sequence, "founding", basket)

    allow(club.arbitrator, sequence, refused.value.rule.code, "A narrative gang")

    assert club.answer(sequence, "founding", basket).prompt.key != "founding"
    assert "Brutes and Hangers-on (A narrative gang)" in club.campaign.feed.first().text


def test_what_is_not_a_rule_to_waive_is_not_named_as_one(club):
    sequence = crews.found(club.arbitrator, crews.Founding("Nobody", "House Escher", None, "Sam"))

    with pytest.raises(Refusal, match="needs a Leader") as refused:
        club.answer(sequence, "founding", recruits())

    assert refused.value.rule is None


def test_a_waiver_is_for_one_model_in_one_sequence_and_tops_the_review(club):
    vipers = club.gangs[0]
    for name in ("Kid", "Sister"):
        club.adjust(vipers, "harm", fighter=club.model(vipers, name).id, harm="In Recovery")
    battle = club.report(*club.gangs)
    sequence = club.confirm(battle, vipers)
    sister, kid = club.run(sequence).blocks
    assert (sister.text, kid.text) == tuple(f"{name}: {UNFIT}" for name in ("Sister", "Kid"))
    with pytest.raises(Refusal, match="not a rule that can be waived"):
        allow(club.arbitrator, sequence, "Kid", "No such rule")

    allow(club.arbitrator, sequence, kid.text, "Played by mistake")
    club.play(sequence)

    assert (club.xp(vipers, "Kid"), club.xp(vipers, "Sister")) == (1 + 1, 13)
    assert f"waived “Kid: {UNFIT}”: Played by mistake" in review(battle).unusual[0]
    assert kid in club.run(club.confirm(club.report(*club.gangs), vipers)).blocks


def test_a_basket_line_that_a_limit_refuses_can_be_allowed(db):
    boston = Boston(numbers={"same_set_grunts": 1})
    sequence = crews.found(boston.arbitrator, crews.Founding("Many", "The Minutemen", None, "Sam"))
    basket = recruits("Colonel|Scoped Laser Musket", *["Rifleman|Laser Musket"] * 2)
    with pytest.raises(Refusal, match="At most 1 with this Weapon Set") as refused:
        boston.answer(sequence, "founding", basket)

    allow(boston.arbitrator, sequence, refused.value.rule.code, "It is what he has painted")

    assert len(boston.answer(sequence, "founding", basket).crew.roster) == 3
