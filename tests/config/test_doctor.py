import json
import os
import subprocess
from types import SimpleNamespace

import pytest
from django.core.management import call_command

from config import backups, heartbeat
from config.doctor import examine
from tests.config.site import AFTERMATH, Site, free_port

pytestmark = pytest.mark.usefixtures("data_folder")


def faults():
    return {check.name: check.advice for check in examine() if not check.ok}


@pytest.fixture
def well(club):
    heartbeat.note()
    backups.folder().mkdir()
    (path := backups.folder() / "20260101-000000-daily.zip").touch()
    assert faults() == {}
    return path


def test_a_site_that_is_not_running_has_no_jobs_and_no_backup(club, capsys):
    with pytest.raises(SystemExit, match="1"):
        call_command("doctor", "--json")

    checks = json.loads(capsys.readouterr().out)["checks"]
    assert [each["name"] for each in checks if not each["ok"]] == ["jobs", "backup"]


def test_an_old_backup_and_a_full_disk_are_faults(well, monkeypatch):
    os.utime(well, (0, 0))
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=10**6))

    assert faults().keys() == {"backup", "disk"}


def test_a_mail_server_and_an_address_that_do_not_answer_are_faults(well, settings):
    settings.EMAIL_PORT, settings.EMAIL_HOST = free_port(), "127.0.0.1"
    settings.EMAIL_URL, settings.EMAIL_BACKEND = "smtp://127.0.0.1", "web.tls.EmailBackend"
    settings.SITE_URL = f"https://127.0.0.1:{free_port()}"

    found = faults()

    assert found.keys() == {"mail", "address"}
    assert "EMAIL_URL" in found["mail"]


def test_migrations_that_are_due_stop_the_checks_that_read_data(well, monkeypatch):
    monkeypatch.setattr(backups, "needs_migrating", lambda: True)

    assert "aftermath migrate" in faults()["migrations"]


@pytest.mark.slow
def test_an_empty_folder_is_well_and_a_damaged_database_is_not(tmp_path):
    site = Site(tmp_path / "site")
    assert "FAULT" not in site.run("doctor")
    (tmp_path / "site" / "aftermath.db").write_bytes(b"not a database" * 500)

    done = subprocess.run([*AFTERMATH, "doctor"], capture_output=True, text=True, **site.options)

    assert (done.returncode, done.stderr) == (1, "")
    assert "aftermath restore" in done.stdout
