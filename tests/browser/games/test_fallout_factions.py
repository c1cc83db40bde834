from playwright.sync_api import expect

from rosters.audit import differences
from rosters.models import Crew

LINE_UP = {"Preston": "Colonel, Scoped Laser Musket", "Sturges": "Rifleman, Laser Musket"}


def recruit_a_crew(player, link, username, crew, home):
    """A Colonel (42) and a Rifleman (20), which leaves 188 Caps."""
    player.join(link, username)
    player.follow("Found your crew")
    player.field("Crew name").fill(crew)
    player.field("Faction").select_option("The Minutemen")
    player.press("Start recruiting")
    for name, profile in LINE_UP.items():
        player.hire(profile, name)
    player.press("Done with this step")
    player.choose(home)


def test_two_crews_through_a_game_and_its_approval(phone):
    arbitrator, ana, bo = phone(), phone(), phone()
    link = arbitrator.start_a_campaign("Fallout: Factions")
    recruit_a_crew(ana, link, "ana", "Sanctuary", "Combat Zone")
    ana.field("Its name").fill("Old Guns")
    ana.field("Goal", ana.row("Goal 1")).fill("Win a game")
    ana.press("Continue")
    ana.press("Finish")
    recruit_a_crew(bo, link, "bo", "Castle", "Goodneighbor")
    bo.choose("Old Guns")
    bo.press("Finish")
    bo.sees("Win a game")

    ana.follow("Club Night")
    ana.follow("Get ready for a game")
    ana.field("Location").select_option("Combat Zone")
    ana.press("Set it up")
    ana.press("Get ready")
    ana.press("Continue")
    chems = ana.open("Common Chems")
    chems.get_by_label("Stimpak").check()
    ana.press("Buy", chems)
    ana.press("Done with this step")
    ana.sees("Reputation 62 against 62. Ploy Tokens: 1.")
    ana.press("Finish")

    ana.follow("Report the result")
    expect(ana.field("Location")).to_have_value("Combat Zone")
    ana.field("Won").check()
    ana.field("Story Outcomes").select_option("Skirmish")
    ana.press("Report it")
    ana.field("New marks", ana.row("Win a game")).fill("1")
    ana.press("Continue")
    ana.sees("Out to Pasture")
    ana.press("Continue")
    ana.choose("1 Control in Combat Zone")
    ana.sees("Story Action 1 of 3")
    ana.sees("2 to start, +1 for fighting on Home Turf")
    ana.choose("Barter")
    ana.roll(7, 7)
    ana.sees("14 Caps")
    ana.choose("No more actions")
    ana.choose("Go on with Old Guns")
    ana.field("Goal", ana.row("Goal 1")).fill("Hold the Castle")
    ana.press("Continue")
    ana.press("Finish")

    bo.go_home()
    bo.follow("Confirm the result against Sanctuary")
    bo.press("Confirm and start")
    bo.sees("14 Caps")
    for name in LINE_UP:
        bo.field("How it went", bo.row(name)).select_option("Incapacitated")
    bo.field("We Retreated").check()
    bo.press("Continue")
    bo.send(bo.row("Sturges").get_by_role("radio", name="1", exact=True))
    bo.sees("Dead")
    bo.roll(3)
    bo.roll(2)
    bo.sees("Impaired")
    bo.press("Continue")
    bo.sees("Story Action 1 of 1")
    expect(bo.main.get_by_role("radio", name="Recuperate")).to_be_disabled()
    bo.sees("No Champion here has an earlier injury")
    bo.choose("No more actions")
    bo.press("Finish")
    bo.follow("Castle")
    bo.sees("5*")

    arbitrator.go_home()
    arbitrator.follow("Approve a report")
    arbitrator.sees("Sturges of Castle died")
    arbitrator.press("Approve")

    assert arbitrator.standings() == [
        # P, W, D, L, Tier, Control, Reputation
        ("Sanctuary", 1, 1, 0, 0, 2, 2, 62),
        ("Castle", 1, 0, 0, 1, 1, 1, 42),
    ]
    leader = (
        arbitrator.main.locator(".regions > div", has_text="Combat Zone").locator(".crew").first
    )
    expect(leader).to_contain_text("Sanctuary")
    expect(leader.locator("b")).to_have_text("2")
    assert Crew.objects.get(name="Sanctuary").totals["caps"] == 188 - 9 + 14 - 100
    assert [differences(crew) for crew in Crew.objects.all()] == [[], []]
