from django.urls import reverse

from campaigns.models import Campaign
from campaigns.play.battles import services as battles
from tests.club import Club


def adjustment(gang, **fields):
    gang.refresh_from_db()
    grant = {"pick.crew_counter.counter": "credits", "count.crew_counter.by": 25}
    return {"key": "adjust", "version": gang.version, "deal": "crew_counter", **grant, **fields}


def test_a_players_own_gang_is_a_tap_from_any_page(club, visit):
    vipers, harpies = club.gangs
    club.found("Strays", guest="Sam")
    Campaign.objects.update(is_public=True)
    url = harpies.get_absolute_url()

    assert f'href="{vipers.get_absolute_url()}">Your gang' in visit(vipers.owner).get(url).text
    assert not any("Your gang" in visit(who).get(url).text for who in (club.arbitrator.user, None))


def test_an_adjustment_needs_a_reason_and_is_made_once(club, visit):
    vipers = club.gangs[0]
    client, url = visit(vipers.owner), reverse("adjust", args=[vipers.pk])
    form = adjustment(vipers, reason="Best painted")

    statuses = [client.post(url, sent).status_code for sent in (adjustment(vipers), form, form)]

    assert statuses == [400, 302, 409]
    assert club.totals(vipers)["credits"] == 725
    assert "Best painted" in client.get(reverse("crew_history", args=[vipers.pk])).text
    assert "Best painted" in client.get(reverse("feed", args=[club.campaign.pk])).text


def test_a_fighters_page_tells_their_life_to_the_end(club, visit):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    record = {"Sister": {"ended": "out", "takedowns": 1}}
    club.write_up(battle, vipers, dice=[66], record=record)

    url = reverse("fighter", args=[vipers.pk, club.model(vipers, "Sister").id])
    chapters = visit(harpies.owner).get(url).context["chapters"]

    story = [told.text for chapter, _ in chapters for _, told in chapter.lines]
    assert story == ["Joined as Escher Gang Sister", "+1 XP", "+2 XP", "Now dead"]


def test_a_changed_stat_and_a_status_are_marked_on_the_roster(club, visit):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers)
    club.write_up(battle, vipers, dice=[51], record={"Sister": {"ended": "out"}})

    page = visit(vipers.owner).get(vipers.get_absolute_url()).text

    assert 'title="worse than the profile">5+</td>' in page
    assert "In Recovery" in page


def test_house_rules_change_a_number_and_say_so(club, visit):
    client, url = visit(club.arbitrator.user), reverse("house_rules", args=[club.campaign.pk])
    form = {key: value for key, value in client.get(url).context["form"].initial.items() if value}

    refused = client.post(url, form | {"survives_on": 7})
    saved = client.post(url, form | {"budget": 1200}, follow=True)

    assert list(refused.context["form"].errors) == ["survives_on"]
    assert "House rule</em>, in place of 1000" in saved.text
    club.campaign.refresh_from_db()
    assert club.totals(club.found("Strays"))["credits"] == 1200 - 300


def test_a_corrected_price_is_what_the_next_gang_pays(club, visit):
    client = visit(club.arbitrator.user)
    url = reverse("prices", args=[club.campaign.pk]) + "?shelf=House+Escher+models"
    shown = client.get(url).context["form"]
    form = {f.name: 150 if f.label == "Escher Gang Queen" else f.value() for f in shown}

    client.post(url, form)

    assert club.totals(club.found("Strays"))["rating"] == 300 - 135 + 150
    assert club.totals(club.gangs[0])["rating"] == 300


def test_the_arbitrator_hands_out_a_territory_from_the_pool(club, visit):
    vipers, ruins = club.gangs[0], club.unclaimed()

    form = {"crew": vipers.pk, "reason": "Challenge declined"}
    visit(club.arbitrator.user).post(reverse("holding", args=[ruins.pk]), form)

    assert club.totals(vipers)["territories"] == 3


def test_hostile_names_stay_text_on_every_page(db, visit):
    hostile = "<script>alert(1)</script>"
    club = Club(hostile, "Harpies", name=hostile)
    gang, harpies = club.gangs
    client = visit(club.arbitrator.user)
    model = club.model(gang, "Queen").id
    rename = {"deal": "rename", "pick.rename.fighter": model, "text.rename.name": hostile}
    client.post(reverse("adjust", args=[gang.pk]), adjustment(gang, reason=hostile, **rename))
    battle = club.fight(gang, harpies, club.unclaimed(), approved=False)
    battles.send_back(club.arbitrator, battle, hostile)

    names = ("campaign", "standings", "battles", "people", "feed", "report", "ground")
    urls = [reverse(name, args=[club.campaign.pk]) for name in names]
    urls += [reverse(name, args=[gang.pk]) for name in ("crew", "crew_history", "adjust")]
    urls += [reverse("fighter", args=[gang.pk, model]), battle.get_absolute_url(), "/"]
    for url in [*urls, club.confirm(battle, gang).get_absolute_url()]:
        page = client.get(url).text
        assert "&lt;script&gt;alert(1)" in page, url
        assert "<script>alert" not in page, url


def test_a_gang_can_be_renamed_but_not_to_anothers_name(club, visit):
    vipers = club.gangs[0]
    client, url = visit(vipers.owner), reverse("restyle", args=[vipers.pk])

    assert client.post(url, {"name": "harpies", "colour": 1}).status_code == 400
    client.post(url, {"name": "Adders", "colour": 5})

    assert club.standings()["Adders"].crew.colour == 5
