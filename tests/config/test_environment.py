import json
import ssl
import subprocess

import pytest
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection
from redis import Redis

from config import environment
from tests.config.site import AFTERMATH, Site


@pytest.mark.parametrize(
    ("url", "cure"),
    [
        ("smtp+tls://me:12/b@mail.test:587", "/ as %2F"),
        ("smtp+tls://me@club.test:a#b@mail.test", "# as %23"),
        ("postgres://me:a?b@db.test/aftermath", "? as %3F"),
        ("postgres://me:a?b=c@db.test/aftermath", "? as %3F"),
        ("redis://:p@ss/x@cache.test/0", "/ as %2F"),
    ],
)
def test_a_password_that_would_be_misread_is_refused_with_its_cure(monkeypatch, url, cure):
    monkeypatch.setenv("SOME_URL", url)

    with pytest.raises(ImproperlyConfigured) as error:
        environment.address("SOME_URL")

    assert str(error.value) == f"In the user name and password of SOME_URL, write {cure}."


@pytest.mark.parametrize(
    "url",
    [
        "smtp+tls://me@club.test:12%2Fb@mail.test:587",
        "postgres://db.test:5432/aftermath?user=me@club",
        "postgres://me:pw@/aftermath?host=/run/postgresql",
        "sqlite:////srv/me@club/site.db",
        "",
    ],
)
def test_a_sound_address_is_left_alone(monkeypatch, url):
    monkeypatch.setenv("SOME_URL", url)

    assert environment.address("SOME_URL") == url


@pytest.mark.parametrize("query", ["", "?ssl_cert_reqs=CERT_REQUIRED"])
def test_both_of_redis_clients_check_certificates(query):
    url = environment.verified(f"rediss://cache.test:6380/0{query}")

    assert Connection(url).ssl["ssl_cert_reqs"] == ssl.CERT_REQUIRED
    assert Redis.from_url(url).connection_pool.make_connection().cert_reqs == ssl.CERT_REQUIRED


def test_the_command_names_the_setting_and_not_the_password(tmp_path):
    site = Site(tmp_path, DATABASE_URL="postgres://me:12/hush@127.0.0.1/db")

    done = subprocess.run([*AFTERMATH, "audit"], capture_output=True, text=True, **site.options)

    assert done.stderr == "In the user name and password of DATABASE_URL, write / as %2F.\n"


def test_an_https_site_takes_its_key_as_written_and_binds_no_subdomain(tmp_path):
    key = "$" + "".join(map(str, range(40)))
    site = Site(tmp_path, SECRET_KEY=key, SITE_URL="https://club.test", AFTERMATH_PROXIES="")
    ask = """
import json
from django.conf import settings
from django.test import Client
answer = Client().get("/healthz", secure=True, HTTP_HOST="club.test")
print(json.dumps([settings.SECRET_KEY, settings.PROXIES, answer["Strict-Transport-Security"]]))
"""

    assert json.loads(site.run("shell", "--no-imports", "-c", ask)) == [key, 1, "max-age=31536000"]
