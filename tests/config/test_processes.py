import signal

import pytest
from django.core.management import CommandError, call_command

from tests.config.site import Site, get, serving


@pytest.mark.slow
def test_serve_starts_from_an_empty_folder(tmp_path):
    with serving(Site(tmp_path / "data"), stopped_by=signal.SIGINT) as port:
        status, script = get(port, "/static/django_htmx/django-htmx.js")

    key_file = tmp_path / "data" / "secret-key"
    assert (status, "htmx" in script) == (200, True)
    assert (len(key_file.read_text()) >= 50, key_file.stat().st_mode & 0o077) == (True, 0)


def test_a_worker_without_redis_says_what_to_do():
    with pytest.raises(CommandError, match="Set REDIS_URL"):
        call_command("worker")
