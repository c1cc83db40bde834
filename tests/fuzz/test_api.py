"""Schemathesis against our own schema, as the arbitrator of a campaign in which every id exists."""

from urllib.parse import urlencode

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from config.owner.urls import API
from tests.api.caller import ROOT, Caller, schema
from tests.api.conftest import world  # noqa: F401
from tests.api.routes import ROUTES
from tests.api.routes.world import staged, undone
from tests.api.test_access import served
from tests.factories import UserFactory
from web import rates

PARTS = 6
OWNERS = [*map(str.split, served(API))]
QUICK = settings(
    max_examples=25,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


def fuzz(operation, caller, path, good):
    """Returns what gave a server error. Some cases change one field of a body that would pass."""
    wrong = []

    @QUICK
    @given(st.one_of(operation.as_strategy(mode) for mode in GenerationMode), st.data())
    def attempt(case, data):
        body = case.body if isinstance(case.body, dict | list | str | int | None) else None
        if good and body and isinstance(body, dict) and data.draw(st.booleans()):
            field = data.draw(st.sampled_from(sorted(body)))
            body = good | {field: body[field]}
        query = urlencode(case.query or {}, doseq=True, errors="surrogatepass")
        rates.MEMORY.reset()
        with undone():
            response = caller.send(case.method, f"{path}?{query}", body)
        if response.status_code >= 500:
            wrong.append(f"{operation.label} ?{query} {body!r:.300}: {response.exc_info[1]!r}")

    attempt()
    return wrong[:1]


@pytest.mark.parametrize("part", range(PARTS))
def test_no_request_gives_a_server_error(world, part):  # noqa: F811
    api, caller = schemathesis.openapi.from_dict(schema()), Caller(world.users["arbitrator"])
    caller.client.raise_request_exception = False
    described = [route for route in ROUTES if ROOT + route.path in schema()["paths"]]
    assert len(described) + len(OWNERS) == sum(map(len, schema()["paths"].values()))
    wrong = []

    for route, path, body in staged(world, described[part::PARTS]):
        wrong += fuzz(api[ROOT + route.path][route.method], caller, path, body)

    assert wrong == []


@pytest.mark.usefixtures("db", "data_folder")
def test_nor_does_any_of_the_owners():
    api, caller = schemathesis.openapi.from_dict(schema()), Caller(UserFactory(is_superuser=True))
    caller.client.raise_request_exception = False
    with_a_body = [(api[ROOT + path][method], path) for method, path in OWNERS]

    assert [fuzz(each, caller, path, None) for each, path in with_a_body if each.body] == [[]] * 3
