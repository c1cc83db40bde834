from django.urls import reverse

from campaigns.models import Role
from scenarios import services
from tests.tables import Mine, Zone, begun, move


def test_a_spectator_watches_a_table_without_its_buttons(db, visit):
    mine = Mine("Diggers", "Guards")
    url = begun(mine.host(*mine.gangs).table).get_absolute_url()

    watching = visit(mine.join(Role.SPECTATOR).user).get(url).text

    assert "Turn 1 of 8" in watching
    assert 'name="move"' not in watching
    assert 'name="move"' in visit(mine.gangs[1].owner).get(url).text


def test_a_campaigns_table_is_not_open_by_its_id_alone(db, client):
    mine = Mine("Diggers", "Guards")
    table = mine.host(*mine.gangs).table

    assert client.get(reverse("table", args=[table.pk])).status_code == 404


def test_a_league_hunt_uses_a_library_of_the_player_who_starts_it(db, visit):
    zone = Zone("Neon", "Rust")
    mine, theirs = (services.start("crim-cards", crew.owner) for crew in zone.gangs)
    move(mine, "rename", by=services.Player(mine.owner), name="Club cards")
    client, url = visit(zone.gangs[0].owner), reverse("host_table", args=[zone.campaign.pk])
    crews = [crew.pk for crew in zone.gangs]

    assert client.post(url, {"crews": crews, "kit": theirs.pk}).status_code == 400
    client.post(url, {"crews": crews, "kit": mine.pk})

    assert zone.campaign.tables.get().table.scene().state.library.name == "Club cards"
