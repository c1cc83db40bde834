from playwright.sync_api import expect

from rosters.audit import differences
from rosters.models import Crew


def found_a_warband(player, link, username, warband, faction):
    player.join(link, username)
    player.follow("Found your warband")
    player.field("Warband name").fill(warband)
    player.field("Faction").select_option(faction)
    player.press("Start recruiting")
    player.choose("Dwarves")
    hiring = player.open("Type in a unit")
    player.field("Name", hiring).fill("Borin")
    player.field("Cost", hiring).fill("80")
    player.press("Hire", hiring)
    player.press("Done with this step")
    player.press("Finish")


def finish_the_post_game(player):
    """Take every default, and roll a 13 on every die."""
    while not player.main.get_by_role("heading", name="Check and finish").count():
        if dice := player.main.get_by_role("radiogroup").count():
            player.roll(*[13] * dice)
        else:
            player.press(
                "Skip this step" if player.main.locator(".shop, .builder").count() else "Continue"
            )
    player.press("Finish")


def write_up_and_approve(winner, loser, arbitrator):
    winner.field("Won").check()
    winner.press("Report it")
    finish_the_post_game(winner)
    loser.go_home()
    loser.follow("Confirm the result")
    loser.press("Confirm and start")
    finish_the_post_game(loser)
    arbitrator.go_home()
    arbitrator.follow("Approve a report")
    arbitrator.press("Approve")


def hire_an_agent(player, support):
    """Hire the first Agent of those that the campaign drew, and return their name."""
    player.press("Get ready")
    player.sees(f"{support} Faction Support")
    hiring = player.open("Hire an Agent")
    offered = player.field("Agent", hiring).locator("option:not([disabled])").nth(1)
    player.field("Agent", hiring).select_option(offered.get_attribute("value"))
    name = offered.inner_text().partition(" (")[0]
    player.press("Hire", hiring)
    player.press("Done with this step")
    player.press("Finish")
    return name


def test_set_up_a_draft_support_and_a_special_scenario(phone):
    arbitrator, ana, bo = phone(), phone(), phone()
    link = arbitrator.start_a_campaign("Blightmeer")
    found_a_warband(ana, link, "ana", "Lantern Watch", "Law")
    found_a_warband(bo, link, "bo", "Pale Court", "Chaos")

    arbitrator.follow("Set-up")
    arbitrator.field("Custom").check()
    arbitrator.field("Before Special round 1").fill("1")
    arbitrator.field("Before Special round 2").fill("0")
    arbitrator.press("Save the length")
    arbitrator.sees("Round 2 needs 1 more Law vs Chaos scenario")
    expect(arbitrator.main.get_by_role("button", name="Draw up the schedule")).to_be_disabled()
    bo.follow("Set-up")
    proposing = bo.open("proposing your own")
    bo.field("Its name").fill("Burn the Bridge")
    bo.press("Propose it", proposing)
    bo.field("Law vs Chaos", bo.row("Round 2")).select_option(label="Burn the Bridge")
    bo.press("Fill the rest for us")
    arbitrator.page.reload()
    arbitrator.press("Draw up the schedule")

    ana.go_home()
    ana.follow("Round 1: play Pale Court")
    ana.follow("Report it")
    write_up_and_approve(ana, bo, arbitrator)

    bo.follow("Rounds")
    bo.follow("Round 2")
    arbitrator.follow("Open the draft for round 2")
    arbitrator.press("Open the draft")
    bo.sees("Lantern Watch is picking")
    ana.go_home()
    ana.follow("It is your pick")
    ana.press("Pick Burn the Bridge")
    bo.follow("Set it up")
    bo.press("Set it up")
    bo.sees("8 (6 for the warband + 2 for the Special Scenario)")
    bo.sees("Waiting for Lantern Watch")

    ana.go_home()
    ana.follow("Get ready for")
    agent = hire_an_agent(ana, support=50)
    hire_an_agent(bo, support=50 + 15)
    ana.follow("Report the result")
    write_up_and_approve(ana, bo, arbitrator)

    assert [row[:5] for row in arbitrator.standings()] == [
        # P, W, L, Special Scenarios won
        ("Lantern Watch", 2, 2, 0, 1),
        ("Pale Court", 2, 0, 2, 0),
    ]
    arbitrator.follow("Lantern Watch")
    expect(arbitrator.main.locator("#sheet li", has_text=agent).first).to_contain_text(
        "first claim"
    )
    assert [differences(crew) for crew in Crew.objects.all()] == [[], []]
