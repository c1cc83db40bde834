from playwright.sync_api import expect


def fill_in(player, heading, typed=None, picked=None):
    form = player.open(heading)
    for label, text in (typed or {}).items():
        player.field(label, form).fill(text)
    for label, option in (picked or {}).items():
        player.field(label, form).first.select_option(label=option)
    player.press("Done", form)


def test_a_hunt_with_the_groups_own_cards_on_two_phones_and_no_account(phone):
    ana, bo = phone(), phone()
    ana.go_home()
    ana.follow("Your games")
    ana.press("Start a library")
    ana.press("Remove Aftermath’s set")
    slots = {
        "Action 1": "Hide",
        "Action 2": "Charge (1-7) or Seek Cover (9-10)",
        "Action 3": "Fight",
    }
    fill_in(ana, "Add a crim", {"Name": "Petty Crook", **slots}, {"Demeanor": "Aggressive"})
    ana.sees("A split must cover 1-10 exactly, but nothing happens on 8")
    fill_in(ana, "Add a crim", {"Action 2": "Charge (1-7) or Seek Cover (8-10)"})
    fill_in(ana, "Add a deck", {"Name": "Ours"})
    card = dict.fromkeys(("Typical", "Aggressive", "Cunning", "Cowardly"), "Action 2")
    fill_in(ana, "Add a Control Card", picked=card | {"Spawns": "Petty Crook"})
    ana.press("Hunt with these cards")

    bo.page.goto(ana.field("Link to this table").input_value())
    bo.field("Name", bo.open("Add a hunter")).fill("Bo")
    fill_in(ana, "Change the figures", {"Turns in a hunt": "2"})
    with bo.page.expect_response(lambda poll: poll.status == 200):
        pass
    fill_in(bo, "Add a hunter")  # What he had typed outlasted her move.
    ana.sees("Bo joins the hunt")
    ana.press("Begin the hunt")
    ana.press("Flip a Control Card")
    ana.press("Use my d10")
    ana.roll(9)
    bo.sees('Move it 5" toward the closest cover')
    bo.press("End the turn")

    bo.sees("Bo is the First Player")
    fill_in(bo, "Tap in the card", picked=card | {"Aggressive": "Action 1"})
    bo.press("Give its order")
    bo.unfold("Petty Crook 1")
    bo.sees("A hidden crim cannot be attacked until it is found")
    bo.press("Found")
    bo.press("Bo", bo.row("Eliminated by"))
    ana.sees("Bo eliminates Petty Crook 1")
    ana.press("End the hunt")

    bo.sees("Victory to Bo")
    expect(bo.main.locator(".result .in-all td")).to_have_text(["0", "1"])


def test_two_phones_edit_one_crim_and_the_library_becomes_its_starters(phone):
    ana, bo = phone(), phone()
    ana.go_home()
    ana.follow("Your games")
    ana.press("Start a library")
    link = ana.field("Link to this table").input_value()
    bo.page.goto(link)
    bo.page.route("**/*seen=*", lambda poll: poll.fulfill(status=204))  # He hears of nothing.
    hers, his = ana.unfold("Alley Runner"), bo.unfold("Alley Runner")

    bo.field("Action 3", his).fill("Flee")
    ana.field("Action 3", hers).fill("Hide")
    ana.field("Name", hers).fill("Sprinter")
    ana.press("Done", hers)
    bo.press("Done", his)

    bo.sees("Action 3 is now “Hide”")
    expect(bo.field("Action 3", his)).to_have_value("Flee")
    bo.press("Done", his)
    bo.sees("Changed Sprinter")

    ana.go_home()
    ana.sign_up("ana")
    bo.page.goto(link)
    bo.sees("Only ana can change these cards")
    bo.press("Hunt with these cards")
    slots = dict.fromkeys(("Action 1", "Action 2", "Action 3"), "Shoot")
    fill_in(bo, "Add a crim", {"Name": "Petty Crook", **slots}, {"Demeanor": "Typical"})
    bo.sees("It is only at this table so far")
    ana.page.goto(bo.page.url)
    ana.press("Save Petty Crook to the library")
    ana.follow("Our cards")
    ana.sees("Added Petty Crook")
