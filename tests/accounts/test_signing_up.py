import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.models import User
from tests.factories import PASSWORD, UserFactory

NEW = "a-new-password-7"


def sign_up(client, name="newcomer", going_to=""):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "next": going_to}
    return client.post(reverse("account_signup"), form)


def sign_in(client, name, password):
    return client.post(reverse("account_login"), {"login": name, "password": password})


def link_for(capsys, *arguments):
    call_command("reset_link", *arguments)
    return capsys.readouterr().out.strip()


def choose_password(client, link):
    return client.post(client.get(link).url, {"new_password1": NEW, "new_password2": NEW})


@pytest.mark.parametrize(
    ("policy", "admitted"),
    [
        ("open", {"stranger", "guesser", "invited", "guest"}),
        ("invited", {"invited", "guest"}),
        ("closed", set()),
    ],
)
def test_who_may_sign_up(club, client, settings, policy, admitted):
    settings.SIGN_UP = policy
    arrivals = {
        "stranger": "",
        "guesser": reverse("join", args=["guess"]),
        "invited": reverse("join", args=[club.campaign.invites.get().code]),
        "guest": reverse("claim", args=[club.found("Strays", guest="Sam").claim_code]),
    }

    for name, going_to in arrivals.items():
        client.logout()
        sign_up(client, name, going_to)

    assert {user.username for user in User.objects.filter(username__in=arrivals)} == admitted


def test_a_closed_site_says_so(db, client, settings):
    settings.SIGN_UP = "closed"

    assert "Sign-up is closed" in client.get(reverse("account_signup")).text


@pytest.mark.parametrize(
    ("policy", "offering"),
    [("open", {"welcome", "invite"}), ("invited", {"invite"}), ("closed", set())],
)
def test_an_account_is_offered_only_where_one_can_be_made(club, client, settings, policy, offering):
    settings.SIGN_UP = policy
    pages = {"welcome": "/", "invite": reverse("join", args=[club.campaign.invites.get().code])}

    offered = {name for name, url in pages.items() if "Create an account" in client.get(url).text}

    assert offered == offering


def test_a_reset_link_sets_a_password_once_and_ends_old_sessions(db, client, visit, capsys):
    user = UserFactory(username="Priya")
    old_phone, link = visit(user), link_for(capsys, "priya")

    choose_password(client, link)

    user.refresh_from_db()
    assert user.check_password(NEW)
    assert client.get(reverse("account")).status_code == 200
    assert old_phone.get(reverse("account")).status_code == 302
    assert visit(None).get(link).context["validlink"] is False


def test_the_operator_makes_an_account_on_a_closed_site(db, client, settings, capsys):
    settings.SIGN_UP = "closed"

    choose_password(client, link_for(capsys, "kwame", "--create"))

    assert User.objects.get(username="kwame").check_password(NEW)
    with pytest.raises(CommandError, match="already a user"):
        call_command("reset_link", "KWAME", "--create")
    with pytest.raises(CommandError, match="no user called imogen"):
        call_command("reset_link", "imogen")


def test_guessing_a_password_locks_out_even_the_right_one(db, client):
    UserFactory(username="priya")
    for guess in range(5):
        sign_in(client, "priya", f"guess-{guess}")

    assert "5 wrong passwords" in sign_in(client, "priya", PASSWORD).text


def test_one_address_makes_forty_accounts_a_minute(db, client):
    for number in range(40):
        sign_up(client, f"bot{number}")
        client.logout()

    assert sign_up(client).status_code == 429
    assert User.objects.count() == 40


@pytest.mark.parametrize("policy", ["open", "invited"])
def test_a_newcomer_is_building_a_crew_on_their_third_screen(club, client, settings, policy):
    settings.SIGN_UP, invite = policy, club.campaign.invites.get().get_absolute_url()
    club.found("Strays", guest="Sam")
    assert "Strays" in client.get(invite).text

    account = {"username": "ana", "password1": NEW, "password2": NEW, "crew": ""}
    second = client.post(invite, account).url
    assert "Strays" not in client.get(second).text
    third = client.post(second, {"name": "Moths", "faction": "House Escher", "colour": 3}).url

    assert "Hire Escher Gang Queen" in client.get(third).text


def test_an_invite_makes_no_account_on_a_closed_site(club, client, settings):
    settings.SIGN_UP, account = "closed", {"username": "ana", "password1": NEW, "password2": NEW}

    client.post(club.campaign.invites.get().get_absolute_url(), account)

    assert not User.objects.named("ana")


def test_a_visitor_looks_round_one_sample_and_can_change_nothing(db, client, visit, monkeypatch):
    monkeypatch.setattr("campaigns.site.simulation.sample.GUESTS", ())
    monkeypatch.setattr("campaigns.site.simulation.sample.PAST_ROUNDS", 0)
    assert reverse("sample") in client.get(reverse("account_login")).text

    url = client.post(reverse("sample")).url

    assert "This is a sample" in client.get(url).text
    assert visit(None).post(reverse("sample")).url == url
    assert not User.objects.filter(is_active=True).exists()
    assert visit(UserFactory()).get(f"{url}settings/").status_code == 403
