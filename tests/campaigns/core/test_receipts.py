"""One id with the same contents counts once. With other contents, it is another request."""

from uuid import uuid4

import pytest
from django.urls import reverse

from campaigns.play.challenges.selectors import order_of
from rosters import ledger
from rules.engine.changes import Adjust
from rules.engine.refusal import Conflict
from tests.api.caller import Caller


def test_back_and_a_different_grant_makes_that_grant_and_a_second_tap_does_not(club, visit):
    vipers, client = club.gangs[0], visit(club.arbitrator.user)
    url = reverse("grant", args=[club.campaign.pk])
    form = {"id": uuid4(), "crews": [vipers.pk], "counter": "credits", "reason": "A prize"}

    said = [client.post(url, form | {"amount": n}, follow=True).text for n in (50, 20, 20)]

    assert club.credits(vipers) == 700 + 50 + 20
    assert ["already done" in text for text in said] == [False, False, True]


def test_back_and_a_different_report_or_holding_makes_that_one(club, visit):
    vipers, harpies = club.gangs
    rats, client, form_id = club.found("Rats"), visit(club.arbitrator.user), uuid4()
    pool = club.campaign.holdings.count()

    for opponent, name in ((harpies, "Tunnels"), (rats, "Old Ruins"), (rats, "Old Ruins")):
        form = {"id": form_id, "crew": vipers.pk, "result": "won", "stake": "nothing"}
        client.post(reverse("report", args=[club.campaign.pk]), form | {"opponent": opponent.pk})
        client.post(reverse("ground", args=[club.campaign.pk]), {"id": form_id, "name": name})

    assert (club.campaign.battles.count(), club.campaign.holdings.count()) == (2, pool + 2)


def test_back_and_a_different_challenge_is_judged_afresh(club, visit):
    first, second = (place.crew for place in order_of(club.cycle))
    client, url = visit(club.arbitrator.user), reverse("issue_challenge", args=[club.campaign.pk])
    form = {"id": uuid4(), "stake": "nothing"}

    for one, other in ((first, second), (second, first), (second, first)):
        client.post(url, form | {"challenger": one.pk, "challenged": other.pk})

    assert club.campaign.challenges.count() == 2


@pytest.mark.parametrize("what", ["grants", "battles", "challenges", "holdings"])
def test_the_api_repeats_its_answer_to_the_same_contents_and_refuses_others(club, what):
    one, other = (place.crew.pk for place in order_of(club.cycle))
    grant = {"crews": [one], "counter": "credits", "amount": 50, "reason": "A prize"}
    body, change = {
        "grants": (grant, {"amount": 20}),
        "battles": ({"crews": [one, other], "winners": [one]}, {"winners": [other]}),
        "challenges": ({"challenger": one, "challenged": other}, {"stake": club.unclaimed().pk}),
        "holdings": ({"name": "Tunnels"}, {"name": "Old Ruins"}),
    }[what]
    caller, path = Caller(club.arbitrator.user), f"campaigns/{club.campaign.pk}/{what}/"
    body["id"] = uuid4()

    assert caller.post(path, body) == caller.post(path, body)
    caller.post(path, body | change, expect=409)

    assert club.campaign.receipts.count() == 1


def test_the_ledger_refuses_other_changes_under_a_key_that_it_has_taken(club):
    vipers = club.gangs[0]

    def pay(amount):
        gift = Adjust(str(vipers.pk), "credits", amount, "A prize")
        ledger.post(vipers, [gift], ledger.Key(vipers.pk, "prize"), by=None, reason="A prize")

    pay(50)
    pay(50)
    with pytest.raises(Conflict, match="already done differently"):
        pay(20)

    assert club.credits(vipers) == 750
