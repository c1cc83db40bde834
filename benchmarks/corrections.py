"""Previewing a correction to the first cycle of a season of 12 gangs and 6 cycles."""

from statistics import median
from time import perf_counter

from benchmarks.campaign import season
from benchmarks.sites import inside, print_row, throwaway
from campaigns.corrections.amending import amend
from campaigns.corrections.correcting import Effects, Ruling
from campaigns.corrections.voiding import void
from campaigns.models import Battle
from campaigns.play.battles.reporting import Outcome
from campaigns.play.battles.services import sides_of
from rules.engine.facts import Result
from rules.site.consequences import Way

CYCLES = 6
AS_IF = Ruling("Misreported", {}, is_preview=True, usual=Way.UNDO)


def main() -> None:
    print_row("Preview", "Median ms", "Slowest ms", "Most crews changed")
    print_row(*["---"] * 4)
    with throwaway() as site:
        inside(site, "corrections", "measure()")


def measure() -> None:
    league = season(CYCLES)
    actor = league.arbitrator

    def other_winner(battle: Battle) -> Effects:
        loser = next(side.crew for side in sides_of(battle) if side.result != Result.WON)
        return amend(actor, battle, battle.revision, Outcome([loser], battle.stake), (), AS_IF)

    previews = {"Void": lambda battle: void(actor, battle, AS_IF), "Amend": other_winner}
    for name, preview in previews.items():
        times, crews = [], []
        for battle in league.campaign.battles.filter(cycle_number=1):
            start = perf_counter()
            crews.append(len(preview(battle).crews))
            times.append(1000 * (perf_counter() - start))
        print_row(name, f"{median(times):.0f}", f"{max(times):.0f}", max(crews))
