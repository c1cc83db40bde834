"""No container is run: Compose reads its file, and its commands run as plain processes."""

import json
import os
import re
import secrets
import shlex
import subprocess
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from tempfile import NamedTemporaryFile

import pytest
import yaml

from tests.config.site import ROOT, free_port, listens, postgresql, program, redis, wait_until
from tests.hosting.installed import Installed

DOT_ENV = {
    "SECRET_KEY": secrets.token_urlsafe(50),
    "POSTGRES_PASSWORD": secrets.token_hex(),
    "SITE_URL": "https://club.example",
}
PROXIED = {"Host": "club.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}


def compose_config(settings):
    with NamedTemporaryFile("w") as dot_env:
        print(*map("=".join, settings.items()), sep="\n", file=dot_env, flush=True)
        command = [program("docker-compose", "Compose"), "--env-file", dot_env.name]
        command += ["--profile", "https", "config"]
        env = {"PATH": os.environ["PATH"]}
        return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    checked = compose_config(DOT_ENV)
    assert checked.returncode == 0, checked.stderr
    return yaml.safe_load(checked.stdout)["services"]


def dockerfile(instruction):
    return re.findall(rf"^{instruction} (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)


def ask(port, path, headers=PROXIED):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.read()
        return response


@pytest.mark.parametrize("missing", DOT_ENV)
def test_no_secret_has_a_default(missing):
    checked = compose_config({key: DOT_ENV[key] for key in DOT_ENV.keys() - {missing}})

    assert checked.returncode != 0
    assert f"Set {missing}" in checked.stderr


def test_migrations_run_once_before_the_rest_and_all_else_is_watched(services):
    waiting = {name for name, each in services.items() if "migrate" in each.get("depends_on", {})}

    assert waiting == {"web", "worker", "beat"}
    usual = {name: each for name, each in services.items() if "profiles" not in each}
    assert [name for name, each in usual.items() if "healthcheck" not in each] == ["migrate"]
    assert [name for name, each in usual.items() if "ports" in each] == ["web"]
    assert dockerfile("USER") == ["aftermath"]


def test_its_commands_make_a_healthy_site(services, source, tmp_path):
    site, port = Installed(tmp_path), free_port()
    for line in dockerfile("RUN"):
        if line.startswith("pip "):
            site.run(*shlex.split(line.replace("/source", str(source))), "--quiet")

    def here(command):
        return [word.replace("8000", str(port)).replace("0.0.0.0", "127.0.0.1") for word in command]

    with postgresql() as database_url, redis() as redis_url, ExitStack() as started:
        site.env |= services["web"]["environment"]
        site.env |= {"DATABASE_URL": database_url, "REDIS_URL": redis_url}
        checks = {
            name: here(services[name]["healthcheck"]["test"][1:])
            for name in ("web", "worker", "beat")
        }
        site.run("aftermath", "check", "--deploy", "--fail-level", "WARNING")
        site.run(*services["migrate"]["command"])
        assert [name for name, check in checks.items() if site.succeeds(*check)] == []

        for name in checks:
            started.enter_context(site.start(*here(services[name]["command"])))
        for check in checks.values():
            wait_until(lambda check=check: site.succeeds(*check))

        played = site.run("aftermath", "simulate", "--game", "necromunda", "--cycles=1", "--json")
        standings = ask(port, json.loads(played)["standings_url"])
        assert (standings.status, "Strict-Transport-Security" in standings.headers) == (200, True)
        assert "Secure" in ask(port, "/account/login/").headers["Set-Cookie"]
        plain = ask(port, "/", {"Host": "club.example"})
        assert plain.headers["Location"] == "https://club.example/"
        assert ask(port, "/", PROXIED | {"Host": "other.example"}).status == 400
        site.run("aftermath", "audit")

    # The image's own command, as a platform runs it.
    site.env = {key: site.env[key] for key in ("PATH", "AFTERMATH_DATA", "SITE_URL")}
    site.env["PORT"] = str(port := free_port())
    with site.start(*here(json.loads(dockerfile("CMD")[0]))):
        wait_until(lambda: listens(port))
        assert ask(port, "/healthz", {"Host": "probe.platform.example"}).status == 200
        assert ask(port, "/").status == 200


def test_the_https_profile_puts_caddy_before_the_web_service(services):
    caddy = services["caddy"]

    assert caddy["command"] == [
        "caddy",
        "reverse-proxy",
        "--from",
        DOT_ENV["SITE_URL"],
        "--to",
        "web:8000",
    ]
    assert caddy["profiles"] == ["https"]
