"""The Story Phase, for one crew."""

from collections.abc import Mapping

from rules.engine.crew import CrewStatus
from rules.engine.script import Script
from rules.fallout_factions import leg_up, quests, sheet, turf
from rules.fallout_factions.absence import welcome_back
from rules.fallout_factions.actions import Downtime
from rules.fallout_factions.book import GamePlay
from rules.fallout_factions.chems import clear_chems
from rules.fallout_factions.game_record import record_game
from rules.fallout_factions.outcomes import TAKEN, resolve_outcomes
from rules.fallout_factions.recruiting import too_many_cheap, too_many_grunts
from rules.fallout_factions.terms import CAPS, GAMES
from rules.fallout_factions.training import promote_lieutenant
from rules.fallout_factions.wounded import out_to_pasture, roll_aftermath


def story_phase(play: GamePlay) -> None:
    if play.crew.status == CrewStatus.RETIRED:
        play.warn("The crew had already retired, so this game changes nothing for it.")
        return
    is_unsettled = not sheet.home_turf(play.crew)

    play.step("Treat the Wounded")
    record = record_game(play)
    leg_up.settle(play, record.played)
    welcome_back(play)
    if is_unsettled:
        play.skip("A crew suffers no Aftermath in its first game.")
    else:
        roll_aftermath(play, record.incapacitated)
        out_to_pasture(play)
        promote_lieutenant(play)

    play.step("Story Outcomes")
    free_actions = resolve_outcomes(play, record)
    if is_unsettled:
        turf.choose_first_home(play)
    if not quests.current_quest(play.crew):
        quests.take_up_quest(play)
    turf.shed_to_limit(play)
    if not is_unsettled:
        turf.offer_to_move_home(play)

    play.step("Clear Chems")
    clear_chems(play)
    play.repay(CAPS)

    play.step("Story Actions")
    downtime = Downtime(play, record)
    downtime.spend(free_actions)

    play.step("Complete a Quest")
    quests.complete_a_quest(play, acted=bool(downtime.made))

    play.step("Finishing Touches")
    play.adjust(GAMES, 1, "")
    play.note(
        f"Reputation is {sheet.reputation(sheet.present(play.crew)).value}, without the Absent."
    )
    for breach in filter(None, [too_many_grunts(play.crew, play.book), too_many_cheap(play.crew)]):
        play.warn(f"{breach} Nobody has to leave, but no more can be recruited.")


def cross_check(tallies: Mapping[str, Mapping[str, int]]) -> list[str]:
    counts = {name: own[TAKEN] for name, own in tallies.items() if TAKEN in own}
    if len(set(counts.values())) < 2:
        return []
    told = " and ".join(f"{name} {count}" for name, count in counts.items())
    return [f"The crews counted the Attacker's successes differently: {told}."]


STORY_PHASE = Script(
    "Story Phase",
    (
        "Treat the Wounded",
        "Story Outcomes",
        "Clear Chems",
        "Story Actions",
        "Complete a Quest",
        "Finishing Touches",
    ),
    story_phase,
)
