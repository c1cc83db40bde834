"""The backup command, and the files that the site keeps to itself."""

import errno
import os
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from config import backups
from tests.factories import UserFactory
from web import private

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _a_fat_stick(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)


def test_a_backup_replaces_only_a_backup_or_an_empty_file(tmp_path):
    UserFactory()
    with ZipFile(minutes := tmp_path / "minutes.odt", "w") as document:
        document.writestr("manifest.json", "[]")
    (notes := tmp_path / "notes.txt").write_text("Bring dice")
    (site := tmp_path / "site.zip").touch()

    for other in (minutes, notes):
        before = other.read_bytes()
        with pytest.raises(CommandError, match="not an Aftermath backup"):
            call_command("backup", other)
        assert other.read_bytes() == before
    assert backups.back_up(site) == 1
    UserFactory()
    assert backups.back_up(site) == 2


def test_a_site_with_no_data_replaces_nothing(tmp_path):
    user, site = UserFactory(), tmp_path / "site.zip"
    call_command("backup", site)
    before = site.read_bytes()
    user.delete()

    with pytest.raises(CommandError, match="holds no data"):
        call_command("backup", site)

    assert site.read_bytes() == before


def test_a_backup_that_fails_leaves_nothing_behind(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    UserFactory()
    monkeypatch.setattr(Path, "replace", refuse)

    with pytest.raises(CommandError, match="No space left"):
        call_command("backup", tmp_path / "site.zip")

    assert list(tmp_path.iterdir()) == []


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    path = tmp_path / "secret-key"

    assert private.stored_secret(path) == private.stored_secret(path) != ""
    assert path.stat().st_mode & 0o077 == 0


def test_a_database_that_anyone_could_read_is_made_private(tmp_path):
    files = [tmp_path / name for name in ("site.db", "site.db-wal", "site.db-shm")]
    for file in files:
        file.touch(0o644)

    private.keep_database_private(files[0])

    assert [file.stat().st_mode & 0o777 for file in files] == [0o600] * 3
