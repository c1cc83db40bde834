import pytest
from django.urls import reverse

from campaigns.play.crews import services as crews

HTMX = {"HX-Request": "true"}


class Wizard:
    """One side's wizard, posted to as its forms are."""

    def __init__(self, club, client, sequence):
        self.club, self.client, self.sequence = club, client, sequence
        self.url = sequence.get_absolute_url()

    def form(self, at=""):
        context = self.client.get(self.url, {"at": at}).context
        prompt = context["screen"].prompt
        return {"key": prompt.key, "kind": prompt.kind, "version": context["sequence"].version}

    def send(self, fields=None, at=""):
        return self.client.post(self.url, self.form(at) | (fields or {}), headers=HTMX)

    def stored(self):
        self.sequence.refresh_from_db()
        return self.sequence.answers, self.sequence.rolls

    @property
    def roll(self):
        return self.club.run(self.sequence).prompt.key


@pytest.fixture
def wizard(club, visit):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers, stake=club.unclaimed())
    return Wizard(club, visit(vipers.owner), club.confirm(battle, vipers))


@pytest.fixture
def sister(club):
    return club.model(club.gangs[0], "Sister").id


@pytest.fixture
def founding(club, visit):
    actor = club.join()
    sequence = crews.found(actor, crews.Founding("Strays", "House Escher", actor.user))
    return Wizard(club, visit(actor.user), sequence)


def test_a_result_shows_at_once_in_plain_words(wizard, sister):
    wizard.send({f"pick.{sister}.ended": "out"})

    response = wizard.send({f"face.{wizard.roll}.0": 5, f"face.{wizard.roll}.1": 2})

    assert "Hand Injury. Weapon Skill worsens by 1. In Recovery." in response.text
    assert "<html" not in response.text


def test_an_injury_from_the_game_can_be_entered_by_its_name(wizard, sister):
    wizard.send({f"pick.{sister}.ended": "out"})

    response = wizard.send({f"result.{wizard.roll}": "31"})

    assert "Grievous Wound" in response.text
    assert not wizard.stored()[1][0]["by_app"]


def test_the_wizard_works_with_no_script(wizard):
    response = wizard.client.post(wizard.url, wizard.form(), follow=True)

    assert response.redirect_chain == [(wizard.url, 302)]
    assert "Credits earned" in response.text


def test_roll_for_me_sent_twice_rolls_once(wizard):
    wizard.send()
    form = wizard.form() | {"roll": wizard.roll}

    wizard.client.post(wizard.url, form)
    first = wizard.stored()
    again = wizard.client.post(wizard.url, form)

    assert again.status_code == 409
    assert "already answered" in again.text
    assert wizard.stored() == first
    assert len(first[1]) == 1


def test_roll_all_leaves_alone_the_dice_already_tapped_in(club, wizard, sister):
    kid = club.model(club.gangs[0], "Kid").id
    wizard.send({f"pick.{sister}.ended": "serious", f"pick.{kid}.ended": "serious"})
    keys = [roll.key for roll in club.run(wizard.sequence).prompt.rolls]

    wizard.send({"roll_all": 1, "wanted": keys, f"face.{keys[0]}.0": 6})

    assert [roll["by_app"] for roll in wizard.stored()[1]] == [False, True]


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        ([4, 1], "A D3 shows 1 to 3, not 4"),
        ([2], "needs the face of 2 dice"),
        ([], "Tap the faces"),
    ],
)
def test_an_impossible_roll_is_refused_and_nothing_is_stored(wizard, faces, message):
    wizard.send()
    before = wizard.stored()

    response = wizard.send({f"face.{wizard.roll}.{n}": face for n, face in enumerate(faces)})

    assert response.status_code == 400
    assert message in response.text
    assert wizard.stored() == before


def test_an_error_sits_by_its_field_and_keeps_what_was_typed(wizard, sister):
    response = wizard.send({f"count.{sister}.takedowns": "31", f"pick.{sister}.ended": "out"})

    row = next(row for row in response.context["screen"].rows if row.of.key == sister)
    shown = {bound.input.key: (bound.value, bound.error) for bound in row.common}
    assert shown["takedowns"] == (31, "Enemies taken out must be a whole number from 0 to 30.")
    assert shown["ended"] == ("out", "")


def test_going_back_past_a_roll_asks_why_and_tells_the_opponent(club, visit, wizard, sister):
    wizard.send({f"pick.{sister}.ended": "out"})
    wizard.send({f"result.{wizard.roll}": "63"})

    refused = wizard.send(at="record")
    accepted = wizard.send({"reason": "Wrong model"}, at="record")

    assert (refused.status_code, accepted.status_code) == (400, 200)
    harpies = club.gangs[1]
    url = reverse("battle_rolls", args=[wizard.sequence.battle_id])
    watched = visit(harpies.owner).get(url, {"crew": harpies.pk}).text
    assert "Wrong model" in watched
    assert "Critical Injury" in watched


def test_a_poll_gets_nothing_until_a_die_is_rolled(club, visit, wizard):
    harpies = club.gangs[1]
    client, url = visit(harpies.owner), reverse("battle_rolls", args=[wizard.sequence.battle_id])
    wizard.send()
    seen = {
        "crew": harpies.pk,
        "seen": client.get(url, {"crew": harpies.pk}).context["watch"].stamp,
    }

    assert client.get(url, seen).status_code == 204
    wizard.send({"roll": wizard.roll})
    assert "app roll" in client.get(url, seen).text


def test_another_device_picks_up_at_the_same_question(club, visit, wizard):
    wizard.send()

    assert "Credits earned" in visit(club.gangs[0].owner).get(wizard.url).text


def test_finishing_twice_pays_once(club, wizard):
    digest = club.fill(wizard.sequence, dice=[6]).digest
    url = reverse("finish", args=[wizard.sequence.pk])

    responses = [wizard.client.post(url, {"digest": digest}) for _ in range(2)]

    assert [response.status_code for response in responses] == [302, 302]
    assert club.totals(club.gangs[0])["credits"] == 700 + 60


def test_a_stale_review_is_shown_again_and_posts_nothing(club, wizard):
    digest = club.fill(wizard.sequence, dice=[6]).digest
    club.answer(wizard.sequence, "retire", [club.model(club.gangs[0], "Kid").id])

    response = wizard.client.post(reverse("finish", args=[wizard.sequence.pk]), {"digest": digest})

    assert response.status_code == 409
    assert "changed since you reviewed it" in response.text
    assert club.totals(club.gangs[0])["credits"] == 700


def test_an_overspend_names_the_sum_and_leaves_the_basket_empty(founding):
    item = {"text.custom_item.name": "Relic", "count.custom_item.cost": 1001}

    response = founding.send({"deal": "custom_item", "pick.custom_item.holder": "stash", **item})

    assert response.status_code == 400
    assert "that takes 1001 and Strays has 1000" in response.text
    assert 'value="Relic"' in response.text
    assert founding.stored() == ({}, [])


def test_taking_a_recruit_out_of_the_basket_takes_their_gear_too(club, founding):
    queen = {"pick.recruit.profile": "Escher Gang Queen", "text.recruit.name": "Vesna"}
    line = founding.send({"deal": "recruit", **queen}).context["screen"].prompt.lines[0]
    gear = {"pick.buy.holder": line.id, "picks.buy.item": ["", "House Escher|Lasgun"]}

    bought = founding.send({"deal": "buy", **gear}).context["screen"].prompt
    emptied = founding.send({"remove": line.id}).context["screen"].prompt

    assert bought.purse == (("credits", 1000 - 135 - 15),)
    assert (emptied.purse, emptied.lines) == ((("credits", 1000),), ())


@pytest.mark.parametrize(
    "fields",
    [{"kind": "shop"}, {"kind": "choose"}, {"key": "nothing"}, {"version": "x"}, {"reason": "\0"}],
)
def test_a_mangled_form_is_refused(wizard, fields):
    response = wizard.send(fields)

    assert response.status_code in (400, 409)
    assert wizard.stored() == ({}, [])
