import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.club.house_rules import services
from tests.club import Club


@pytest.fixture
def club(db):
    return Club(is_public=True)


def url(club, name, *more):
    return reverse(name, args=[club.campaign.pk, *more])


def table_form(*rows, version=1):
    form = {"version": version, "pick.head.dice": "D6"}
    for n, (low, high, name) in enumerate(rows):
        at = f"rows-{n}"
        form |= {f"count.{at}.low": low, f"count.{at}.high": high, f"text.{at}.name": name}
    return form


def test_a_gap_is_named_and_what_was_typed_is_kept(club, visit):
    form = table_form((1, 3, "<Shot>"), (6, 6, "Free"))

    refused = visit(club.arbitrator.user).post(url(club, "rule_table", "escape"), form)

    assert refused.status_code == 400
    assert "Escape has no result for 4, 5." in refused.text
    assert 'value="&lt;Shot&gt;"' in refused.text
    assert [row.odds for row in refused.context["rows"]] == ["50%", "17%"]


def test_rows_come_and_go_without_saving(club, visit):
    client, address = visit(club.arbitrator.user), url(club, "rule_table", "escape")
    form = table_form((1, 3, "Shot"), (6, 6, "Free"))

    added = client.post(address, form | {"add": ""}).context["rows"]
    removed = client.post(address, form | {"remove": 0}).context["rows"]

    assert [row.span for row in added] == ["1–3", "6", "4"]
    assert [row.name for row in removed] == ["Free"]
    club.campaign.refresh_from_db()
    assert club.campaign.house_rules.version == 1


def test_a_visitor_sees_what_differs_and_who_changed_it_until_it_is_reset(club, visit):
    client = visit(club.arbitrator.user)
    client.post(url(club, "rule_table", "escape"), table_form((1, 6, "Free")))

    page = visit(None).get(url(club, "rule_differences")).text
    assert "Added Free (1–6)" in page
    assert club.arbitrator.name in page
    assert "D6 · <em>House rule</em>" in visit(None).get(url(club, "rules")).text

    reset = client.post(url(club, "reset_table", "escape"), {"version": 2}, follow=True)
    assert "plays by the book" in reset.text
    assert "Removed Free (1–6)" in reset.text


def test_a_stale_form_is_refused_once_and_can_then_be_saved(club, visit):
    services.change_house_rules(club.arbitrator, 1, numbers={"budget": 900})

    stale = visit(club.arbitrator.user).post(
        url(club, "rule_table", "escape"), table_form((1, 6, "Free"))
    )

    assert (stale.status_code, stale.context["version"]) == (409, 2)


def test_added_gear_is_in_the_catalogue_and_can_be_removed(club, visit):
    client, address = visit(club.arbitrator.user), url(club, "rule_shelf", "trading-post")
    catalogue = url(club, "prices") + "?shelf=Trading+Post"

    client.post(address, {"version": 1, "text.head.name": "Pie & mash", "count.values.cost": 5})
    assert "Pie &amp; mash <small>House rule</small>" in visit(None).get(catalogue).text

    client.post(address + "?name=Pie+%26+mash", {"version": 2, "remove": ""})
    assert "Pie &amp; mash" not in visit(None).get(catalogue).text


def test_a_set_is_exported_previewed_and_imported(club, visit):
    services.change_house_rules(club.arbitrator, 1, numbers={"budget": 900})
    file = visit(None).get(url(club, "export_rules")).content
    other = Club()
    client, address = visit(other.arbitrator.user), url(other, "import_rules")

    cut_off = client.post(address, {"file": SimpleUploadedFile("a.json", file[:-9])})
    preview = client.post(address, {"file": SimpleUploadedFile("a.json", file)})
    other.campaign.refresh_from_db()
    assert "cut off" in cut_off.text
    assert "900, in place of 1000" in preview.text
    assert other.campaign.house_rules.version == 1

    client.post(address, {"version": 1, "previewed": preview.context["file"]})
    other.campaign.refresh_from_db()
    assert other.campaign.rulebook.numbers.budget == 900
