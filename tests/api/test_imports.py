from base64 import b64encode

from tests.api.caller import Caller
from tests.files import as_json


def test_a_roster_leaves_and_comes_back_through_the_api(club, home, player):
    newcomer = Caller(club.join().user)
    exported = player.get(f"crews/{club.gangs[0].pk}/export/")
    # Padding takes it past the size of any other request.
    sent = {"file": b64encode(as_json(exported) + b" " * 300_000).decode(), "afresh": True}

    seen = newcomer.post(home + "imports/roster/preview/", sent)
    assert [each["cost"] for each in seen["fighters"]] == [135, 100, 40, 25]
    assert club.campaign.crews.count() == 2

    assert list(newcomer.post(home + "imports/roster/", sent, expect=400)) == ["name"]
    sequence = newcomer.post(
        home + "imports/roster/", sent | {"name": "Adders", "digest": seen["digest"]}
    )
    assert sequence["prompt"]["key"] == "founding"


def test_a_preview_asks_and_takes_answers_and_rows_to_leave_out(club, home, player):
    url = home + "imports/roster/preview/"
    sent = {"text": "Gang,Name,Cost,Gear cost\nMoths,Ash,90,10\nMoths,Elm,40,\nRats,Fir,80,\n"}

    assert "Moths; Rats" in player.post(url, sent, expect=400)["answers"][0]
    seen = player.post(url, sent | {"answers": {"crew": "Moths", "parts": "yes"}, "left_out": [3]})

    assert [(each["name"], each["cost"]) for each in seen["fighters"]] == [("Ash", 90)]
    assert [(each["key"], each["guess"]) for each in seen["questions"]] == [
        ("crew", ""),
        ("parts", "no"),
    ]
    assert [each["number"] for each in seen["rows"]] == [2, 3]
