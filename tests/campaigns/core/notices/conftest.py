from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import tasks
from campaigns.core.notices import services
from campaigns.core.notices.outbox import Topic
from tests.campaigns.core.notices.chat import Chat
from tests.club import Club


@pytest.fixture
def bare(db):
    """A campaign with no gangs, which is quick to make."""
    return Club()


@pytest.fixture
def chat(settings):
    with Chat() as chat:
        settings.WEBHOOK_ORIGINS, settings.SITE_URL = [chat.origin], "https://club.test"
        yield chat
        chat.shutdown()


@pytest.fixture
def connect(chat):
    def connected(club, topics=tuple(Topic)):
        services.set_webhook(club.arbitrator, chat.address, topics)
        return club.campaign

    return connected


@pytest.fixture
def commit(django_capture_on_commit_callbacks):
    """`with commit():` runs what the block left to do after its transaction."""
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def sweep(commit, monkeypatch):
    """`sweep(minutes=5)` moves the clock on, then sweeps."""

    def after(**time):
        now = timezone.now
        monkeypatch.setattr(timezone, "now", lambda: now() + timedelta(**time))
        with commit():
            tasks.sweep()

    return after
