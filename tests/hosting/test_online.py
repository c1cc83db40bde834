"""The steps of docs/operations.md, as far as one machine can take them.

The installer lays its files out under a folder. Its service's command is then run as systemd would
run it, behind the real Caddy with an authority of its own.
"""

import json
import os
import re
import shlex
import shutil
import signal
import ssl
import subprocess
from contextlib import ExitStack
from subprocess import DEVNULL, PIPE

import httpx
import pytest

from tests.config.site import SETTINGS, Server, free_port, listens, program, running, wait_until
from tests.factories import PASSWORD
from tests.pictures import in_base_64, sideways

OUTSIDE = {key: value for key, value in os.environ.items() if key not in (*SETTINGS, "PYTHONPATH")}


class Host:
    def __init__(self, root, source):
        self.root, self.source, self.port = root, source, free_port()
        self.domain = f"localhost:{free_port()}"
        self.settings, self.data = root / "etc/aftermath.env", root / "var/lib/aftermath"
        self.unit = root / "etc/systemd/system/aftermath.service"
        self.caddyfile = root / "etc/caddy/Caddyfile"
        self.authority = root / "caddy/pki/authorities/local/root.crt"

    def install(self, domain):
        command = [self.source / "deploy/install", "--root", self.root, domain]
        return subprocess.run(command, env=OUTSIDE, capture_output=True, text=True)

    def aftermath(self, *arguments):
        command, env = self.root / "usr/local/bin/aftermath", {"SSL_CERT_FILE": self.authority}
        return subprocess.run(
            [command, *arguments], env=OUTSIDE | env, capture_output=True, text=True
        )

    def service(self):
        lines = dict(re.findall(r"^(\w+)=(.*)", self.unit.read_text(), re.MULTILINE))
        assert lines["EnvironmentFile"] == str(self.settings)
        env = OUTSIDE | dict(re.findall(r"^(\w+)=(.*)", self.settings.read_text(), re.MULTILINE))
        command = shlex.split(lines["ExecStart"])
        return Server(
            lambda: running(command, env=env, cwd="/", stdout=PIPE), lambda: listens(self.port)
        )

    def caddy(self):
        command = [program("caddy", "Caddy"), "run", "--config", self.caddyfile]
        env = {"HOME": str(self.root)}
        return Server(
            lambda: running(command, env=env, stderr=DEVNULL),
            lambda: any(self.root.glob("caddy/certificates/**/*.crt")),
        )

    def browser(self):
        trusted = ssl.create_default_context(cafile=self.authority)
        site = f"https://{self.domain}"
        options = {"follow_redirects": True, "trust_env": False, "timeout": 60}
        return httpx.Client(base_url=site, verify=trusted, headers={"Origin": site}, **options)


@pytest.fixture(scope="module")
def host(source, tmp_path_factory):
    host = Host(tmp_path_factory.mktemp("host"), source)
    host.caddyfile.parent.mkdir(parents=True)
    offline = ("admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1")
    offline += (f"http_port {free_port()}", f"storage file_system {host.root}/caddy")
    host.caddyfile.write_text("\n".join(["{", *offline, "}"]))
    assert host.install("Old.Example").returncode == 0
    host.settings.write_text(host.settings.read_text().replace("8000", str(host.port)))
    # Again, as an upgrade or a move is made.
    done = host.install(f"https://{host.domain}/")
    assert done.returncode == 0, done.stderr
    return host


def send(browser, path, **form):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]
    action = form.pop("action", path)
    return browser.post(action, data=form | {"csrfmiddlewaretoken": token}).raise_for_status()


def test_a_club_goes_online_loses_its_server_and_comes_back_whole(host, tmp_path):
    with ExitStack() as started:
        service = started.enter_context(host.service())
        started.enter_context(host.caddy())
        browser = started.enter_context(host.browser())
        claim = [service.process.stdout.readline() for _ in range(2)][1].split()[-1]
        assert host.aftermath("owner_link", "--if-none").stdout.strip() == claim
        account = {"username": "morgan", "password1": PASSWORD, "password2": PASSWORD}
        assert "Your site" in send(browser, claim, **account).text
        assert all(cookie.secure for cookie in browser.cookies.jar)

        size = ("--game", "necromunda", "--crews", "4", "--cycles", "1", "--json")
        played = json.loads(host.aftermath("simulate", *size).stdout)
        token = host.aftermath("token", played["arbitrator"]).stdout.split()[-1]
        api, bearer = (
            f"/api/v1/campaigns/{played['campaign']}/",
            {"Authorization": f"Bearer {token}"},
        )
        sent = {"file": in_base_64(sideways())}
        banner = browser.post(f"{api}banner/", json=sent, headers=bearer).json()["url"]

        def campaign():
            return [browser.get(url, headers=bearer).content for url in (f"{api}export/", banner)]

        before = campaign()
        download = send(browser, "/site/", action="/site/backup/")
        assert int(download.headers["Content-Length"]) == len(download.content)
        service.kill(signal.SIGKILL)
        service.start()
        wait_until(lambda: any(host.data.glob("backups/*-daily.zip")))
        wait_until(lambda: host.aftermath("doctor").returncode == 0)
        assert "with a good certificate" in host.aftermath("doctor").stdout

        service.kill(signal.SIGKILL)
        copy = shutil.copytree(host.data / "backups", tmp_path / "backups")
        shutil.rmtree(host.data)
        host.data.mkdir()
        [backup] = copy.glob("*.zip")
        alone = host.aftermath("restore", shutil.copy(backup, tmp_path))
        assert (alone.returncode, "--without-pictures" in alone.stderr) == (1, True)
        assert host.aftermath("restore", backup).returncode == 0
        service.start()

        browser.cookies.clear()
        assert (
            "Your site" in send(browser, "/account/login/", login="morgan", password=PASSWORD).text
        )
        assert campaign() == before
        assert before[1].startswith(b"RIFF")
        assert host.aftermath("audit").returncode == 0
        assert host.aftermath("owner_link", "--if-none").stdout == ""


def test_the_service_is_sound_and_starts_at_boot(host):
    command = [program("systemd-analyze", "systemd"), "verify", host.unit]

    checked = subprocess.run(command, capture_output=True, text=True)

    assert (checked.returncode, "aftermath" in checked.stderr) == (0, False), checked.stderr
    assert {"WantedBy=multi-user.target", "Restart=always"} <= {*host.unit.read_text().split()}


def test_the_embedded_install_has_no_postgresql_driver_and_says_so(host):
    usual = host.settings.read_text()
    host.settings.write_text(f"{usual}DATABASE_URL='postgres://a:$(b)@127.0.0.1/c'")
    try:
        assert "aftermath[postgresql]" in host.aftermath("doctor").stderr
    finally:
        host.settings.write_text(usual)


def test_what_is_no_domain_name_is_refused(host):
    assert "domain name" in host.install("club.example { evil }").stderr
