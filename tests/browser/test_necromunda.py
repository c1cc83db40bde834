from playwright.sync_api import expect

from rosters.audit import differences
from rosters.models import Crew, Holding


def found_a_gang(player, link, username, gang):
    """A Queen (135) with a lasgun (15) and a Little Sister (25), who roll the Tunnels."""
    player.join(link, username)
    player.follow("Found your gang")
    player.field("Gang name").fill(gang)
    player.field("Gang list").select_option("House Escher")
    player.press("Start recruiting")
    player.hire("Escher Gang Queen", "Vesna")
    player.press("Catfall")
    player.main.get_by_label("Search").fill("lasg")
    player.buy("Lasgun")
    player.hire("Escher Little Sister", "Pip")
    player.sees("825 credits")
    player.press("Done with this step")
    player.roll(1, 1, 1, 3)
    player.roll(3, 5)
    player.press("Finish")
    player.sees("Point-blank Shot")


def finish_the_cycle(player, advance=None):
    """With no Advancement, eight taps: the menu takes two."""
    player.go_home()
    player.follow("Choose your actions")
    player.press("Choose actions")
    player.field("Action", player.row("Vesna")).select_option("Work Territory")
    player.press("Take these actions")
    player.sees("Reputation")
    player.press("Update the roster")
    if advance:
        advance()
    player.press("Skip to the last step")
    player.press("Finish")
    player.sees("All done")


def test_a_campaign_from_sign_up_to_standings(phone):
    arbitrator, ana, bo = phone(), phone(), phone()
    link = arbitrator.start_a_campaign("Necromunda")
    arbitrator.follow("Now")
    found_a_gang(ana, link, "ana", "Vipers")
    found_a_gang(bo, link, "bo", "Harpies")
    arbitrator.page.reload()
    arbitrator.follow("Edit")
    arbitrator.field("Add a Territory to the pool").select_option("Old Ruins")
    arbitrator.press("Add")

    # Four screens for the winner: the report, the grid, the reward and the review.
    ana.follow("Club Night")
    ana.follow("Report a battle")
    ana.field("Won").check()
    ruins = Holding.objects.filter(name="Old Ruins", holder=None).earliest("title")
    ana.field("Territory at stake").select_option(label=str(ruins))
    ana.press("Report it")
    ana.row("Pip").locator(".field", has_text="Enemies taken out").get_by_text("+").click()
    ana.press("Continue")
    expect(ana.page.get_by_role("heading", name="Credits earned")).to_be_focused()

    bo.go_home()
    bo.follow("Confirm the result against Vipers")
    bo.press("Confirm and start")
    bo.field("How it went", bo.row("Pip")).select_option(label="Out of Action")
    bo.press("Continue")
    bo.roll(5, 2)
    bo.sees("Hand Injury")
    bo.page.go_back()
    bo.sees("Say why you are changing this")
    bo.page.go_forward()
    bo.sees("Credits earned")
    bo.page.reload()
    bo.sees("Hand Injury")
    ana.sees("Hand Injury")
    bo.roll(1)
    bo.press("Finish")
    ana.roll(3, 2)
    ana.sees("Vipers take the Old Ruins")
    ana.press("Finish")

    arbitrator.go_home()
    arbitrator.follow("Approve a report")
    arbitrator.sees("typed by bo")
    arbitrator.press("Approve")
    arbitrator.follow("End cycle 1")
    arbitrator.follow("End this cycle")
    arbitrator.press("End the cycle")

    def advance():
        """Pip has 1 XP to start, 1 for the battle, 2 for the takedown and 2 for Training."""
        ana.sees("Pip: Advancement at 4 XP")
        ana.roll(4, 5)
        ana.main.get_by_label("Ballistic Skill").check()
        ana.press("Continue")

    finish_the_cycle(ana, advance)
    finish_the_cycle(bo)

    arbitrator.sees("This cycle is over")
    # Both start on 1000. Each Works Territory (15) and collects the Settlement (15) and Tunnels
    # (20). The Vipers add 50 for the win, the Old Ruins (20), 2 Reputation (20) and an
    # Advancement (15); the Harpies 10 for the defeat and 1 Reputation (10).
    assert arbitrator.standings() == [
        # P, W, D, L, Territories, Out of Action, Rating, Wealth, Reputation
        ("Vipers", 1, 1, 0, 0, 3, 1, 190, 1155, 2),
        ("Harpies", 1, 0, 0, 1, 2, 0, 175, 1070, 1),
    ]
    assert [differences(crew) for crew in Crew.objects.all()] == [[], []]
