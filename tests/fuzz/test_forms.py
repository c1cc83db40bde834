"""Every field of every page's forms, given what no browser would send."""

from html.parser import HTMLParser

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.pages.routes import ROUTES
from tests.pages.routes.world import World, undone
from web import rates

LONG = "x" * 50_000
VALUES = [LONG, "9" * 30, "9" * 5000, "-1", "a\0b", "²", ""]


class Forms(HTMLParser):
    """`found` holds each form's method, action and fields, filled in as a person might."""

    def __init__(self, text):
        super().__init__()
        self.found, self.select = [], None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        if tag == "form":
            self.found.append((values.get("method", "get"), values.get("action"), {}))
        elif self.found and tag in ("input", "textarea", "button", "select") and "name" in values:
            typed = "1" if values.get("type") == "number" else "Words"
            self.found[-1][2].setdefault(values["name"], values.get("value") or typed)
            self.select = values["name"]
        elif tag == "option" and values.get("value") and self.select:
            self.found[-1][2][self.select], self.select = values["value"], None


@pytest.mark.parametrize("part", range(3))
def test_no_value_breaks_a_form_or_is_stored_whole(db, visit, monkeypatch, part):
    world = World(monkeypatch)
    client, tried, wrong = visit(world.users["arbitrator"]), set(), []
    client.raise_request_exception, cookies = False, client.cookies.output(header="")

    for name, url in list(world.addresses())[part::3]:
        page = client.get(url) if "get" in ROUTES[name] else None
        if not page or "html" not in page["Content-Type"]:
            continue
        for method, action, fields in Forms(page.text).found:
            fields.pop("csrfmiddlewaretoken", None)
            for field in list(fields)[:12]:
                if (action or url, field) in tried:
                    continue
                tried.add((action or url, field))
                for value in VALUES:
                    rates.MEMORY.reset()
                    client.cookies.load(cookies)
                    with undone(), CaptureQueriesContext(connection) as queries:
                        send = getattr(client, method.lower())
                        status = send(action or url, fields | {field: value}).status_code
                    writes = [q["sql"] for q in queries if q["sql"][:6] in ("INSERT", "UPDATE")]
                    if status >= 500 or any(LONG in sql for sql in writes):
                        wrong.append(f"{name}: {field}={value!r:.12} gave {status}")

    assert len(tried) > 30
    assert wrong == []
