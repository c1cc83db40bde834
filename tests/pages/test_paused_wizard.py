"""A wizard that goes on from where it stopped shows what one that plays from the top does."""

import re
from random import Random

from campaigns.play.crews import services as crews
from campaigns.sequences import paused


def founding(club, visit):
    actor = club.join()
    sequence = crews.found(actor, crews.Founding("Strays", "House Escher", actor.user))
    return sequence, visit(actor.user)


def seen(response):
    """Less what differs by request, or is hidden."""
    text = re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.text)
    return re.sub(r'<div hidden><div id="k\w+".*?<div id="stock"', "", text, flags=re.DOTALL)


def test_after_any_taps_the_builder_is_as_if_drawn_afresh(club, visit):
    (sequence, client), chance = founding(club, visit), Random(1)
    url, on, headers = sequence.get_absolute_url(), "hire", {"HX-Request": "true"}
    taken = 0
    for n in range(24):
        on = "hire" if n % 8 == 0 else on
        page = client.get(url, {"on": on}, headers=headers)
        builder = page.context["builder"]
        rows = builder.hires if on == "hire" else [r for s in builder.stock for r in s.rows]
        sequence.refresh_from_db()
        form = {"key": "founding", "kind": "shop", "version": sequence.version, "on": on}
        form |= {"hire" if on == "hire" else "stock": chance.choice(rows).order, "next_name": n}
        answered = client.post(url, form, headers=headers)
        on, taken = answered.context["builder"].on, taken + (answered.status_code == 200)

        gone_on = seen(client.get(url, {"on": on}, headers=headers))
        paused.forget()
        assert gone_on == seen(client.get(url, {"on": on}, headers=headers))
    assert 6 < taken < 24


def test_a_paused_sequence_sees_a_change_to_its_crew(club, visit):
    vipers = club.gangs[0]
    url = club.confirm(club.report(*club.gangs, winner=vipers), vipers).get_absolute_url()
    client = visit(vipers.owner)
    assert "Kid" in client.get(url).text

    club.adjust(vipers, "rename", fighter=club.model(vipers, "Kid").id, name="Sprat")

    assert "Sprat" in client.get(url).text
