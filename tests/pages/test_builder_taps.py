"""A builder's tap sends at most 15 kB, since the page keeps what has not changed."""

import html
import re

from campaigns.transfer.workshop import services
from rules.games import all_games
from tests.factories import UserFactory

MOST = 15_000


class Page:
    def __init__(self, client):
        user = UserFactory()
        client.force_login(user)
        start = services.Start(all_games()["necromunda"], "Moths", "House Escher", 5000)
        self.client, self.url = client, services.start(user, start).get_absolute_url()
        self.text = self.first = client.get(self.url).text

    def pick(self, on):
        self.text = self.client.get(self.url, {"on": on}).text

    def tap(self, name, containing):
        """Returns the size of the reply."""
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.text))
        values = map(html.unescape, re.findall(f'name="{name}" value="([^"]*)"', self.first))
        form = {**hidden, name: next(value for value in values if containing in value)}
        kept = ",".join(re.findall(r'id="(\w+)" hx-preserve', self.text))
        reply = self.client.post(self.url, form, headers={"HX-Request": "true", "Kept": kept})
        self.text = reply.text
        return len(reply.content)


def test_thirty_one_purchases_for_the_stash(client, db):
    page = Page(client)
    page.tap("hire", "Queen")
    page.pick("stash")

    sizes = [page.tap("stock", "Lasgun") for _ in range(31)]

    assert "Lasgun ×31" in page.text
    assert max(sizes) <= MOST
