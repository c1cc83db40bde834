from contextlib import ExitStack

from tests.config.site import Site, free_port, get, listens, redis, wait_until
from web.rates import VISITS

SPEND_ALL_BUT_ONE = f"""
from django.contrib.auth.models import AnonymousUser
from django.test import RequestFactory
from web.rates import VISITS

request = RequestFactory().get("/")
request.user = AnonymousUser()
for _ in range({VISITS.most - 1}):
    VISITS.spend(request)
"""


def test_what_one_process_counts_another_enforces(tmp_path):
    with ExitStack() as started:
        settings = {"REDIS_URL": started.enter_context(redis())}
        site, port = Site(tmp_path, **settings), free_port()
        started.enter_context(site.start("serve", "--port", str(port)))
        wait_until(lambda: listens(port) and get(port, "/healthz")[0] == 200)

        site.run("shell", "--no-imports", "-c", SPEND_ALL_BUT_ONE)

        assert [get(port, "/api/v1/games/")[0] for _ in range(2)] == [200, 429]
