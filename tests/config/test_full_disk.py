import errno
import shutil
import sqlite3
from types import SimpleNamespace

import psycopg
import pytest
from django.db import connection
from django.urls import reverse

from config import faults
from scenarios import services as tables
from tests.api.caller import Caller
from web import disk


def sqlite_full():
    database = sqlite3.connect(":memory:")
    database.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as error:
        database.execute("CREATE TABLE more (room)")
    return error.value


@pytest.fixture(autouse=True)
def _well_again(monkeypatch):
    monkeypatch.setattr(faults, "_unwell_until", 0)


def no_room(execute, sql, *rest):
    if sql.startswith(("INSERT", "UPDATE")):
        with connection.wrap_database_errors:
            raise sqlite_full() if connection.vendor == "sqlite" else psycopg.errors.DiskFull()
    return execute(sql, *rest)


def test_reads_work_writes_say_why_not_and_health_fails(club, visit):
    user, table = club.arbitrator.user, tables.start("escape-route", None)
    member, visitor, caller = visit(user), visit(None), Caller(user)
    member.raise_request_exception = caller.client.raise_request_exception = False
    assert visitor.get("/healthz").status_code == 200

    with connection.execute_wrapper(no_room):
        for client in (member, visitor):
            assert client.get("/").status_code == 200
            assert client.get(table.get_absolute_url()).status_code == 200
        assert member.get(reverse("export_campaign", args=[club.campaign.pk])).status_code == 200
        page = member.post(reverse("end_cycle", args=[club.campaign.pk, 1]))
        answer = caller.post(f"campaigns/{club.campaign.pk}/cycles/1/end/", expect=507)

    assert (page.status_code, disk.FULL in page.text, answer) == (507, True, {"detail": disk.FULL})
    assert visitor.get("/healthz").status_code == 507


def test_health_fails_before_any_write_does(db, client, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=4096))

    assert client.get("/healthz").status_code == 507


def test_no_other_fault_is_called_a_full_disk():
    assert disk.is_full(OSError(errno.ENOSPC, "No space left on device"))
    assert not any(map(disk.is_full, [OSError(errno.EIO, "Failed"), psycopg.OperationalError()]))


def test_any_other_fault_in_the_api_is_json_too(club, monkeypatch):
    caller = Caller(club.arbitrator.user)
    caller.client.raise_request_exception = False
    monkeypatch.setattr("campaigns.site.api.todo.page", lambda *_: 1 / 0)

    answer = caller.send("GET", "todo/")

    assert (answer.status_code, list(answer.json())) == (500, ["detail"])
