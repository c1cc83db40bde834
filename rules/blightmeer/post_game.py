"""The post-game sequence, for one warband."""

from collections.abc import Mapping

from rules.blightmeer import sheet, support, units
from rules.blightmeer.book import GamePlay
from rules.blightmeer.game_record import Record, record_game
from rules.blightmeer.improvements import Attempt, Training
from rules.blightmeer.promotions import resolve_promotions
from rules.blightmeer.rewards import collect_income, reward_special_win
from rules.blightmeer.scars import resolve_scars
from rules.blightmeer.spending import spend_gold
from rules.blightmeer.terms import FALLEN, GAMES, GOLD, HERO, KILLS, TREASURES
from rules.engine.facts import Result
from rules.engine.script import Script


def post_game(play: GamePlay) -> None:
    play.step("The game")
    record = record_game(play)
    play.adjust(GAMES, 1, "")
    play.tally(TREASURES, record.treasures)
    play.tally(KILLS, sum(deeds.all_kills for deeds in record.deeds))
    play.tally(FALLEN, len(record.incapacitated) + record.hires_fallen)
    if support.is_special(play.facts) and play.facts.own.result == Result.WON:
        reward_special_win(play)

    play.step("Income and loot")
    collect_income(play, record.treasures)
    play.repay(GOLD)

    play.step("Promotions")
    resolve_promotions(play, record)

    play.step("Scars and the Blight")
    earned = resolve_scars(play, record)
    units.replace_leader(play, "leader:after-scars")

    play.step("Improvements")
    Training(play, "improve").resolve([*_usual_attempts(play, record), *earned])

    play.step("Spend gold")
    spend_gold(play)
    units.replace_leader(play, "leader:after-spending")
    if not sheet.leader(play.crew):
        play.warn("The warband has no hero to lead it. The next one to join will.")


def _usual_attempts(play: GamePlay, record: Record) -> list[Attempt]:
    """A henchman's kills were its chance of promotion, so they earn a new hero nothing more."""
    kills = {deeds.unit.id: deeds.kills for deeds in record.deeds if deeds.unit.is_a(HERO)}
    free = play.book.numbers.free_attempts
    return [
        Attempt(hero, earned_by)
        for hero in sheet.heroes(play.crew)
        for earned_by in ["free"] * free + ["enemy taken out"] * kills.get(hero.id, 0)
    ]


def cross_check(tallies: Mapping[str, Mapping[str, int]]) -> list[str]:
    """Fewer kills than losses is ordinary: falls and Faction Units take their share."""
    found = []
    for name, own in tallies.items():
        fallen = sum(other.get(FALLEN, 0) for key, other in tallies.items() if key != name)
        if own.get(KILLS, 0) > fallen:
            found.append(f"{name} took out {own[KILLS]}, but its enemies reported losing {fallen}.")
    return found


POST_GAME = Script(
    "Post-game",
    (
        "The game",
        "Income and loot",
        "Promotions",
        "Scars and the Blight",
        "Improvements",
        "Spend gold",
    ),
    post_game,
)
