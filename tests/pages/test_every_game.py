"""Whatever a game declares, the shared pages can show it."""

import re
from dataclasses import replace
from html import escape
from html.parser import HTMLParser

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from campaigns.sequences import services as sequences
from campaigns.site.simulation import league, sample
from rules.games import all_games
from tests.factories import UserFactory
from tests.pages.test_queries import MOST_QUERIES

MAIN_PAGES = {"home", "campaign", "standings", "crew"}
VISITS_A_ROUTE = 2
HOSTILE = """'"><i x>"""


class Page(HTMLParser):
    """Collects links, and whatever the content security policy would block."""

    def __init__(self, text):
        super().__init__()
        self.links, self.inline = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        if tag == "a" and re.match(r"[/?](?!api/)", values.get("href", "")):
            self.links.append(values["href"].partition("#")[0])
        is_code = tag == "script" and values.get("type") != "application/json"
        if tag == "style" or (is_code and "src" not in values):
            self.inline.append(tag)
        self.inline += [name for name in values if re.fullmatch(r"style|on\w+|hx-on.*", name)]


@pytest.fixture
def hostile_names(monkeypatch):
    """The sample's campaign, guests, crews and models all get names that would break a page."""
    found, create, reply = league.found, sample.create_campaign, sequences.Reply

    def spoiled(answer):
        if isinstance(answer, list):
            return [spoiled(each) for each in answer]
        if not isinstance(answer, dict):
            return answer
        return {
            key: HOSTILE + value if key == "name" and value else spoiled(value)
            for key, value in answer.items()
        }

    def found_hostile(actor, founding):
        return found(actor, replace(founding, name=HOSTILE + founding.name))

    def create_hostile(user, game, settings, **options):
        return create(user, game, replace(settings, name=HOSTILE), **options)

    monkeypatch.setattr(sample, "GUESTS", [HOSTILE + guest for guest in sample.GUESTS])
    monkeypatch.setattr(sample, "create_campaign", create_hostile)
    monkeypatch.setattr(league, "found", found_hostile)
    monkeypatch.setattr(
        sequences, "Reply", lambda key, at, answer, roll: reply(key, at, spoiled(answer), roll)
    )


@pytest.mark.slow
@pytest.mark.parametrize("key", all_games())
@pytest.mark.usefixtures("db", "hostile_names")
def test_every_link_in_a_sample_campaign_leads_to_a_page_where_names_stay_text(visit, key):
    user = UserFactory()
    sample.sample_campaign(user, all_games()[key])
    client, waiting, seen, visits = visit(user), ["/"], {"/"}, []

    while waiting:
        url = waiting.pop(0)
        path = url.partition("?")[0]
        route = resolve(path).url_name
        if visits.count(route) == VISITS_A_ROUTE and "chart=" not in url:
            continue
        visits.append(route)
        with CaptureQueriesContext(connection) as queries:
            response = client.get(url, follow=True)
        assert response.status_code == 200, url
        assert route not in MAIN_PAGES or len(queries) <= MOST_QUERIES, url
        if "html" not in response["Content-Type"]:
            continue
        page = Page(response.text)
        assert ("<i x>" in response.text, page.inline) == (False, []), url
        assert route not in MAIN_PAGES | {"fighter"} or escape(HOSTILE) in response.text, url
        for link in page.links:
            address = link if link.startswith("/") else path + link
            if address not in seen and not ("sort=" in address and "chart=" in address):
                seen.add(address)
                waiting.append(address)

    assert MAIN_PAGES | {"battle", "fighter", "adjust", "rules", "report"} <= set(visits)
