import os

import pytest
from django.test import Client

from tests.club import Club
from web import rates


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


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    rates.limiters.cache_clear()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that the suite needs, so a skip there is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr[2]}"
    return report
