import os
from datetime import date, timedelta
from time import time

import pytest
from django.urls import reverse

from campaigns.core.pictures import services as pictures
from config import backups, daily_backups
from tests.factories import UserFactory
from tests.pictures import hang

pytestmark = pytest.mark.usefixtures("transactional_db", "data_folder")


def age(hours, name=None):
    """Make every backup so old, and give the one there is another name."""
    for path in backups.folder().glob("*.zip"):
        os.utime(path, (0, time() - 3600 * hours))
        if name:
            path.rename(path.with_name(name))


def test_one_is_made_each_day_once_there_is_data_and_a_picture_is_copied_once(request):
    daily_backups.make_if_due()
    assert daily_backups.kept() == []
    hang(request.getfixturevalue("club").arbitrator)

    daily_backups.make_if_due()
    copies = {path: path.stat().st_ino for path in backups.folder().glob("pictures/*")}
    age(23, "20260101-000000-daily.zip")
    daily_backups.make_if_due()
    assert len(daily_backups.kept()) == 1
    age(25)
    daily_backups.make_if_due()

    assert (len(daily_backups.kept()), len(copies)) == (2, 2)
    assert {path: path.stat().st_ino for path in backups.folder().glob("pictures/*")} == copies


def test_what_a_power_cut_left_goes_after_a_day(data_folder):
    UserFactory()
    old, new = backups.folder() / "old.part", backups.folder() / "new.part"
    download = data_folder / "download-old"
    for path in (old, new, download / "aftermath.zip"):
        path.parent.mkdir(exist_ok=True)
        path.touch()
    for path in (old, download):
        os.utime(path, (0, time() - 3600 * 25))

    daily_backups.make_if_due()

    assert [path.exists() for path in (old, download, new)] == [False, False, True]


def test_a_year_of_them_is_thinned_to_seven_days_and_six_months():
    names = set()
    for n in range(365):
        names.add(f"{date(2026, 1, 1) + timedelta(n):%Y%m%d}-030000-daily.zip")
        names = daily_backups.worth_keeping(names)

    assert sorted(name[4:8] for name in names) == [
        *("0701", "0801", "0901", "1001", "1101", "1201"),
        *("1225", "1226", "1227", "1228", "1229", "1230", "1231"),
    ]


def test_a_pictures_copy_goes_with_the_last_backup_that_has_it(club, monkeypatch):
    monkeypatch.setattr(daily_backups, "DAYS_KEPT", 1)
    monkeypatch.setattr(daily_backups, "MONTHS_KEPT", 1)
    banner = hang(club.arbitrator)
    daily_backups.make_if_due()
    age(25, "20200101-000000-daily.zip")
    pictures.remove(club.arbitrator, banner)

    daily_backups.make_if_due()

    assert (len(daily_backups.kept()), list(backups.folder().glob("pictures/*"))) == (1, [])


def test_one_that_does_not_read_back_is_not_kept_and_the_owner_is_told_once(
    club, visit, mail_server, mailoutbox, monkeypatch
):
    owner, write = UserFactory(is_superuser=True), backups._write
    owner.emailaddress_set.create(email="owner@club.test", verified=True)
    with monkeypatch.context() as broken:
        broken.setattr(backups, "_write", lambda archive, model: write(archive, model) + 1)
        for _ in range(2):
            daily_backups.make_if_due()
            daily_backups.TRIES.forgive("site")

    [mail] = mailoutbox
    assert (mail.to, list(backups.folder().iterdir())) == (["owner@club.test"], [])
    assert "did not read back" in mail.body
    assert "The last backup failed" in visit(owner).get(reverse("home")).text
    assert "backup" not in visit(club.arbitrator.user).get(reverse("home")).text
    daily_backups.make_if_due()
    assert (daily_backups.failure(), len(daily_backups.kept())) == ("", 1)
