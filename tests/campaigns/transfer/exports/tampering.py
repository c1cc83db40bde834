"""Changing one value of an export at random, and visiting the pages of what was accepted."""

import json
from collections import defaultdict
from copy import deepcopy

from django.urls import reverse

from campaigns.models import Turn
from rosters.models import Entry, Fighter

ODD = [None, True, -1, 0, 7, 10**9, "", "x", "x" * 200, [], {}, ["x"], {"x": 1}, 0.5]
CAMPAIGN_PAGES = (
    *("campaign", "standings", "battles", "people", "schedule", "desk", "history", "chronicle"),
    *("challenges", "rule_differences", "battles_csv", "rosters_csv", "report"),
)


def places(value, path=()):
    inside = value.items() if isinstance(value, dict) else ()
    for key, inner in enumerate(value) if isinstance(value, list) else inside:
        yield (*path, key), inner
        yield from places(inner, (*path, key))


def mutated(raw, chance):
    """Each column is as likely as any other, however many rows it has."""
    document, columns = json.loads(raw), defaultdict(list)
    for path, value in places(document):
        columns[path[0], *path[2:3]].append((path, value))
    alike = chance.choice(list(columns.values()))
    (*outer, last), _ = chance.choice(alike)
    if isinstance(last, str) and len(outer) > 2 and chance.random() < 0.5:
        # Changed everywhere, it gets past the ledger's own check.
        return raw.replace(f'"{last}":'.encode(), b'"odd":'), f"every {last} renamed"
    holder = document
    for key in outer:
        holder = holder[key]
    if chance.random() < 0.15:
        change = f"without {holder.pop(last)!r:.40}"
    else:
        other = chance.choice(alike)[1] if chance.random() < 0.3 else chance.choice(ODD)
        holder[last] = deepcopy(other)
        change = f"as {holder[last]!r:.40}"
    return json.dumps(document).encode(), f"{[*outer, last]} {change}"


def broken_pages(client, campaign):
    urls = ["/", *(reverse(name, args=[campaign.pk]) for name in CAMPAIGN_PAGES)]
    rows = (campaign.crews, campaign.battles, campaign.rounds, campaign.challenges, campaign.tables)
    urls += [row.get_absolute_url() for kind in rows for row in kind.all()]
    urls += [each.get_absolute_url() for each in campaign.sequences.exclude(status="finished")]
    urls += [reverse("cycle", args=[campaign.pk, each.number]) for each in campaign.cycles.all()]
    for turn in Turn.objects.filter(cycle__campaign=campaign):
        urls.append(reverse("turn", args=[turn.pk]))
    for fighter in Fighter.objects.filter(crew__campaign=campaign)[:1]:
        urls.append(reverse("fighter", args=[fighter.crew_id, fighter.pk]))
        for name in ("crew_history", "past_roster", "adjust", "print_slip"):
            urls.append(reverse(name, args=[fighter.crew_id]))
    for entry in Entry.objects.filter(crew__campaign=campaign).reverse()[:1]:
        urls.append(reverse("undo_entry", args=[entry.pk]))
    client.raise_request_exception = False
    answers = {url: client.get(url) for url in urls}
    return [(url, each.exc_info[1]) for url, each in answers.items() if each.status_code >= 500]
