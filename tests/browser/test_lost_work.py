"""Whatever was tapped or typed outlasts a stalled request, a reload, Back and a lapsed sign-in."""

import pytest
from django.contrib.sessions.models import Session
from django.template.loader import render_to_string
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.play.crews import services as crews
from campaigns.sequences import waivers
from tests.club import Club
from tests.config.site import wait_until
from tests.factories import PASSWORD


@pytest.fixture
def club(transactional_db):
    return Club("Vipers", "Harpies", "Wraiths")


@pytest.fixture
def player(club, phone):
    player = phone()
    player.sign_in(club.gangs[0].owner)
    return player


@pytest.fixture
def injury(club, player):
    """The player's wizard, open at the D66 for the Sister's Lasting Injury."""
    vipers, harpies, _ = club.gangs
    sequence = club.confirm(club.report(vipers, harpies, winner=vipers), vipers)
    record = {club.model(vipers, "Sister").id: {"ended": "out"}}
    club.answer(sequence, club.run(sequence).prompt.key, record)
    player.page.goto(sequence.get_absolute_url())
    return sequence


@pytest.fixture
def founding(club, phone):
    actor, player = club.join(), phone()
    sequence = crews.found(actor, crews.Founding("Strays", "House Escher", actor.user))
    player.sign_in(actor.user)
    player.page.goto(sequence.get_absolute_url())
    return player, sequence


def die(player, row, face):
    dice = player.main.get_by_role("radiogroup").nth(row)
    return dice.get_by_role("radio", name=str(face), exact=True)


def rolled(sequence):
    sequence.refresh_from_db()
    return [roll["faces"] for roll in sequence.rolls]


def stall(player, *, arrives):
    """The next post gets no reply. Returns a list that fills once it is on its way."""
    held = []

    def hold(route):
        if held or route.request.method != "POST":
            return route.fallback()
        if arrives:
            route.fetch(max_redirects=0)
        return held.append(route)

    player.page.route("**/*", hold)
    return held


def wait_for(player, held):
    wait_until(lambda: player.page.evaluate("true") and held)


def sign_in_here(player, user):
    player.field("Username").fill(user.username)
    player.field("Password").fill(PASSWORD)
    player.main.get_by_role("button", name="Sign in").click()
    expect(player.page.locator(".who")).to_have_text(user.username)


def stored(player):
    return player.page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.parametrize("arrives", [False, True])
def test_dice_sent_on_a_stalled_connection_outlast_a_reload_and_count_once(player, injury, arrives):
    held = stall(player, arrives=arrives)
    die(player, 0, 5).click()
    die(player, 1, 2).click()
    wait_for(player, held)

    player.page.reload()

    player.sees("Hand Injury")
    expect(player.page.locator("#waiting")).to_be_hidden()
    expect(player.main.locator(".notice.bad:visible")).to_have_count(0)
    assert rolled(injury) == [[5, 2]]


def test_a_stalled_answer_is_sent_from_any_other_page(player, injury):
    held = stall(player, arrives=False)
    die(player, 0, 5).click()
    die(player, 1, 2).click()
    wait_for(player, held)
    player.sees("waiting for signal")

    player.go_home()

    expect(player.page.locator("#waiting")).to_be_hidden()
    assert rolled(injury) == [[5, 2]]


def test_half_tapped_dice_outlast_a_reload_and_a_look_back_but_not_their_question(
    club, player, injury
):
    die(player, 0, 5).click()

    player.page.reload()
    expect(die(player, 0, 5)).to_be_checked()
    player.follow("Back")
    player.page.go_back()
    expect(die(player, 0, 5)).to_be_checked()

    key = club.run(injury).prompt.key
    club.answer(injury, key, {key: [1, 1]})
    player.sees("Gains D3 XP")
    assert "draft" not in stored(player)


def test_a_shop_form_outlasts_a_reload_and_is_emptied_once_taken(club, founding):
    player, sequence = founding
    player.open("Type in a model")
    name = player.main.locator("[name='text.custom_model.name']")
    name.fill("Jelena")
    player.main.locator("[name='text.custom_model.profile']").fill("Ammo-Jack")
    player.page.reload()
    expect(name).to_have_value("Jelena")

    held = stall(player, arrives=True)
    player.open("Type in a model").get_by_role("button", name="Recruit").click()
    wait_for(player, held)
    player.page.reload()

    player.sees("Ammo-Jack")
    expect(name).to_have_value("")
    expect(player.main.locator(".notice.bad:visible")).to_have_count(0)
    assert len(club.run(sequence).prompt.lines) == 1


def fill_in_report(club, player):
    player.page.goto(reverse("report", args=[club.campaign.pk]))
    with player.page.expect_response(lambda response: "opponent=" in response.url):
        player.field("Opponent").select_option(label="Harpies")
    expect(player.page.locator(".htmx-request, .htmx-added")).to_have_count(0)
    player.main.get_by_role("radio", name="Won").check()
    player.main.locator("[name=stake]").select_option(
        str(club.campaign.holdings.get(name="Old Ruins").pk)
    )
    player.main.locator("[name=scenario]").fill("Ambush")


@pytest.fixture
def ruins(club):
    club.campaign.holdings.filter(holder=None).delete()
    return club.unclaimed("Old Ruins")


def test_the_report_form_outlasts_a_reload_and_a_stall_and_is_filed_once(club, player, ruins):
    fill_in_report(club, player)
    request_id = player.main.locator("[name=id]").input_value()
    player.page.reload()
    player.sees("This is as you left it")
    expect(player.main.locator("[name=stake]")).to_have_value(str(ruins.pk))
    expect(player.main.locator("[name=id]")).to_have_value(request_id)

    url, held = player.page.url, stall(player, arrives=False)
    with player.page.expect_request(lambda request: request.method == "POST"):
        player.main.get_by_role("button", name="Report it").click(no_wait_after=True)
    while not held:
        player.page.wait_for_timeout(20)
    player.page.goto(url)
    player.press("Report it")

    battle = club.campaign.battles.get()
    assert (battle.scenario, battle.stake) == ("Ambush", ruins)
    player.page.go_back()
    expect(player.main.locator("[name=id]")).not_to_have_value(request_id)
    assert "Ambush" not in stored(player)


def test_a_draft_can_be_thrown_away(club, player, ruins):
    fill_in_report(club, player)
    player.page.reload()

    player.main.get_by_role("button", name="Start afresh").click()

    expect(player.main.locator("[name=scenario]")).to_have_value("")
    assert "Ambush" not in stored(player)


def test_a_form_sent_after_the_sign_in_lapsed_is_there_after_signing_in(club, player, ruins):
    fill_in_report(club, player)
    Session.objects.all().delete()

    player.press("Report it")
    sign_in_here(player, club.gangs[0].owner)

    expect(player.main.locator("[name=scenario]")).to_have_value("Ambush")


def test_passwords_and_secrets_are_never_stored(club, phone):
    arbitrator = phone()
    arbitrator.sign_in(club.arbitrator.user)
    arbitrator.page.goto(reverse("outbox", args=[club.campaign.pk]))

    arbitrator.field("Webhook address").fill("a-secret-address")
    arbitrator.main.get_by_role("checkbox").first.uncheck()

    assert "topics" in stored(arbitrator)
    assert "a-secret-address" not in stored(arbitrator)
    assert PASSWORD not in stored(arbitrator)


def send_dice_as_the_sign_in_lapses(player):
    player.page.context.set_offline(True)
    die(player, 0, 5).click()
    die(player, 1, 2).click()
    player.sees("waiting for signal")
    player.page.context.clear_cookies()
    player.page.context.set_offline(False)
    expect(player.field("Username")).to_be_visible()


def test_a_queued_answer_is_sent_after_the_same_user_signs_in_again(club, player, injury):
    send_dice_as_the_sign_in_lapses(player)
    player.sees("Your sign-in has lapsed")
    assert rolled(injury) == []

    sign_in_here(player, club.gangs[0].owner)

    player.sees("Hand Injury")
    assert rolled(injury) == [[5, 2]]


def test_a_queued_answer_is_never_sent_for_another_user(club, player, injury):
    send_dice_as_the_sign_in_lapses(player)

    sign_in_here(player, club.arbitrator.user)

    expect(die(player, 0, 5)).not_to_be_checked()
    assert "face." not in stored(player)
    assert rolled(injury) == []


def test_after_signing_out_back_shows_no_roster_and_no_draft_is_left(club, player, ruins):
    fill_in_report(club, player)
    player.page.goto(club.gangs[0].get_absolute_url())
    player.page.goto(reverse("account"))
    player.press("Sign out")
    assert "Ambush" not in stored(player)

    for _ in range(2):
        player.page.go_back()
        expect(player.field("Username")).to_be_visible()
    assert "Matriarch" not in player.page.content()


def test_an_error_page_is_never_swapped_into_the_wizard(player, injury):
    page = render_to_string("429.html")
    player.page.route(
        f"**{injury.get_absolute_url()}",
        lambda route: route.fulfill(status=429, content_type="text/html", body=page),
        times=1,
    )
    die(player, 0, 5).click()
    die(player, 1, 2).click()

    player.sees("Too many tries. Wait a minute")
    expect(player.page.locator(".masthead")).to_have_count(1)
    expect(die(player, 1, 2)).to_be_checked()
    player.press("Use my dice")
    player.sees("Hand Injury")
    expect(player.page.locator("#failed")).to_be_hidden()


def test_the_wizard_learns_of_a_waiver_and_keeps_what_was_typed(club, founding):
    player, sequence = founding
    player.open("Type in a model")
    name = player.main.locator("[name='text.custom_model.name']")
    name.press_sequentially("Jelena")

    waivers.allow(club.arbitrator, sequence, "composition", "Agreed")

    player.sees("has allowed this")
    expect(name).to_be_focused()
    player.page.keyboard.type(" Two")
    expect(name).to_have_value("Jelena Two")


def test_a_download_in_the_ios_home_screen_app_goes_to_the_share_sheet(club, player):
    player.page.add_init_script("""
        navigator.standalone = true;
        let taps = 0;
        navigator.share = async ({ files }) => {
          if (!taps++) throw new DOMException("Too late", "NotAllowedError");
          document.title = files[0].name;
        };
    """)
    player.page.goto(reverse("downloads", args=[club.campaign.pk]))

    player.main.get_by_role("link", name="Battles", exact=True).click()
    player.sees("Tap again to save it")
    player.main.get_by_role("link", name="Battles", exact=True).click()

    expect(player.page).to_have_title("dome-wars-battles.csv")
