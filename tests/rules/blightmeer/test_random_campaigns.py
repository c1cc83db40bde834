from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from rules.blightmeer import GAME
from rules.engine.facts import Readiness, RoundKind
from rules.engine.refusal import Refusal
from tests.rules.blightmeer.campaigns import Campaign, drafted
from tests.rules.blightmeer.table import BOOK, sit_down
from tests.rules.blightmeer.warbands import (
    HELD,
    a_game,
    a_warband,
    discount,
    henchman,
    leader,
    peer,
)

ROUNDS = [RoundKind(kind) for kind in ("ordinary", "special", "ordinary", "finale")]
LEAN = {"numbers": {"budget": 40, "special_support": 0, "base_income": 0, "most_heroes": 1}}


@pytest.mark.parametrize("seed", range(4))
def test_no_answer_breaks_a_campaign(seed):
    campaign = Campaign(Random(seed), 2 + seed % 3, LEAN if seed == 3 else None, mischief=0.7)

    for kind in ROUNDS:
        campaign.round(kind)

    assert campaign.refusals > 0


@pytest.mark.parametrize("units", [[henchman()], [leader(HELD)]])
def test_a_broken_warband_never_meets_a_question_it_cannot_answer(units):
    campaign = Campaign(Random(1), 2, mischief=0.5)
    name = next(iter(campaign.crews))
    campaign.crews[name] = a_warband(*units, name=name, debt=100)

    for kind in ROUNDS[:2]:
        campaign.round(kind)

    assert campaign.crews[name].count("games") >= 2


def test_bot_founds_full_warbands_and_gives_each_its_own_agent():
    campaign = Campaign(Random(0), 5)
    crews = list(campaign.crews.values())

    hired = campaign.round(RoundKind.SPECIAL)

    assert [crew.faction for crew in crews] == ["Law", "Chaos", "Underworld", "Law", "Chaos"]
    assert all(len(crew.roster) >= 9 and GAME.figures(crew, BOOK)["value"] > 450 for crew in crews)
    assert len({agent for (agent,) in hired.values()}) == 5


def test_bot_never_repeats_a_name():
    bot = GAME.bot(BOOK, Random(0))

    assert len({bot.name_crew(index)[0] for index in range(40)}) == 40


def try_to_get_ready(crew, facts, book, bot):
    playthrough = sit_down(GAME.meeting.preparing, crew, facts, book)
    run = playthrough.run()
    while run.prompt:
        playthrough, run = playthrough.answered(run.prompt, bot.answer(run.prompt, run.crew, facts))
    return run.crew


@pytest.mark.parametrize("count", [2, 4, 5, 7, 9, 12, 16])
@pytest.mark.parametrize("seed", range(3))
def test_whoever_holds_which_claims_the_first_unready_warband_can_always_hire(count, seed):
    chance = Random(f"{count}:{seed}")
    book = GAME.rulebook(GAME.specials.opening_rules(count, BOOK, chance))
    bot, crews = GAME.bot(book, chance), {}
    drawn = {
        f: [a for a, x in book.factions[f].agents.items() if x.in_campaign] for f in book.factions
    }
    for name, faction in map(bot.name_crew, range(count)):
        claims = map(discount, chance.sample(drawn[faction], chance.randint(0, 2)))
        crews[name] = a_warband(name=name, faction=faction, marks=list(claims))
    order = [peer(c.id, c.faction, 0, *c.marks) for c in chance.sample([*crews.values()], count)]
    tables = {p.id: [q.id for q in t if q != p] for _, t in drafted(order, chance) for p in t}

    while unready := [p for p in order if p.readiness != Readiness.READY]:
        trying = chance.choice(unready[:3])
        facts = a_game(crews[trying.id], "special", order, tables[trying.id])
        try:
            crews[trying.id] = ready = try_to_get_ready(crews[trying.id], facts, book, bot)
        except Refusal:
            assert trying != unready[0]
        else:
            order[order.index(trying)] = replace(
                trying, marks=ready.marks, readiness=Readiness.READY
            )

    for faction, agents in drawn.items():
        own = [crew for crew in crews.values() if crew.faction == faction]
        hired = Counter(m.name for crew in own for m in crew.marked("hire") if m.details["agent"])
        assert hired.total() == len(own)
        assert len(hired) == len(own) or len(own) > len(agents)
