import gc
import json
import os

import pytest
from django.core.cache import cache
from django.test import Client

from campaigns import tasks  # noqa: F401  Jobs are sent by name, and run inline only if known.
from campaigns.sequences import paused
from rules.engine import versions
from rules.games import all_games
from tests.club import Club
from web import rates


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="Also run the tests marked slow.")


def pytest_collection_modifyitems(config, items):
    """A slow test runs with --slow, as in CI, or when its own file or folder is named."""
    if config.args_source is pytest.Config.ArgsSource.TESTPATHS and not config.option.slow:
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
    # What is loaded by now lives to the end, so the collector need not look at it again.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def club(db):
    """A campaign with two gangs, `club.gangs`, each with a player of its own."""
    return Club("Vipers", "Harpies")


@pytest.fixture
def visit():
    """`visit(user)` is a browser signed in as that user, or as nobody."""

    def signed_in(user):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def mail_server(settings):
    """Under test, Django's backend is always the in-memory one."""
    settings.EMAIL_URL, settings.SITE_URL = "memorymail://", "https://club.test"


@pytest.fixture
def data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path


@pytest.fixture
def ship(monkeypatch):
    """`ship(game_key, edit)` stands for a release in which `edit` has changed that game's data."""

    def release(game_key, edit):
        before = versions.shipped
        data = json.loads(all_games()[game_key].shipped.read())
        edit(data)
        new = versions.Version.of(game_key, data)
        monkeypatch.setattr(
            versions, "shipped", lambda key, book: new if key == game_key else before(key, book)
        )
        return new

    return release


@pytest.fixture(autouse=True)
def _forget_what_is_kept_in_memory():
    cache.clear()
    paused.forget()
    rates.limiters.cache_clear()
    rates.MEMORY.reset()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that the suite needs, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr[2]}"
    return report
