"""A campaign's standings, battles and rosters as rows, each under its headings."""

import re
from collections.abc import Iterator
from zoneinfo import ZoneInfo

from django.utils.text import capfirst

from campaigns.models import Campaign
from campaigns.play.battles import meetings
from campaigns.play.battles.selectors import battles_of
from campaigns.play.standings import table
from campaigns.transfer.spreadsheets.cells import Cell
from rosters.files import crew_codes
from rosters.files.own_format import ROSTER_FILE, RosterFile
from rosters.snapshots import snapshot
from rules.engine.cards import Card, Panel, counted
from rules.engine.crew import Crew, CrewStatus
from rules.engine.game import AnyGame
from web.names import Alphabetical

Rows = Iterator[list[Cell]]


def standings(campaign: Campaign) -> Rows:
    words, found = campaign.game.words, table.standings(campaign)
    about = ["Place", capfirst(words.crew), "Player", capfirst(words.faction), "Status"]
    yield [*about, *(column.label for column in found.columns)]
    for row in found.rows:
        crew, figures = row.crew, row.scores(column.key for column in found.columns)
        yield [row.place, crew.name, crew.player, crew.faction, crew.status, *figures]


def battles(campaign: Campaign) -> Rows:
    """A row for each side, oldest first, which is what a pivot table wants."""
    game, zone = campaign.game, ZoneInfo(campaign.time_zone)
    tallies = game.scoring.tallies
    questions = [question.label for question in meetings.questions(campaign, [], played=True)]
    used = {"Cycle": game.season, f"{game.words.holding} at stake": game.stakes}
    yield [
        *(capfirst(game.words.battle), "Date", "Status", capfirst(game.words.crew), "Result"),
        *("Against", "Forfeit", "Scenario"),
        *(heading for heading, feature in used.items() if feature),
        *questions,
        *(measure.label for measure in tallies),
    ]
    for battle in battles_of(campaign).reverse():
        sides, day = list(battle.sides.all()), battle.reported_at.astimezone(zone).date()
        details = dict(meetings.described(battle, [side.crew for side in sides]))
        for side in sides:
            against = ", ".join(other.crew.name for other in sides if other != side)
            yield [
                *(battle.number, str(day), battle.get_status_display(), side.crew.name),
                *(side.result, against, "yes" if battle.is_forfeit else "", battle.scenario),
                *([battle.cycle_number] if game.season else []),
                *([battle.stake.name if battle.stake else ""] if game.stakes else []),
                *(details.get(label) for label in questions),
                *(side.tallies.get(measure.key) for measure in tallies),
            ]


def rosters(campaign: Campaign) -> Rows:
    """A row for everyone who ever joined, and one for each stash. A crew's first has its code."""
    game, book = campaign.game, campaign.rulebook
    counters = [each for each in game.counters.values() if each.on_fighters and not each.working]
    figures: dict[str, None] = {}
    lists: dict[str, None] = {}
    rows: list[dict[str, Cell]] = []
    about = [capfirst(game.words.crew), "Player", "Name", "Profile", "Type", "Status", "Conditions"]
    founded = campaign.crews.exclude(status=CrewStatus.FOUNDING).select_related("owner")
    for crew in founded.order_by(Alphabetical("name")):
        now, first = snapshot(crew), len(rows)
        whose: dict[str, Cell] = {about[0]: crew.name, "Player": crew.player}
        for fighter in now.everyone:
            card = game.card(fighter, now, book)
            own = _figures(card) | {capfirst(c.label): fighter.count(c.key) for c in counters}
            listed = {panel.title: panel.listed for panel in card.panels}
            figures |= dict.fromkeys(own)
            lists |= dict.fromkeys(listed)
            rows.append({**whose, **_about(card), **own, **listed})
        if now.stash:
            lists["Stash"] = None
            stash = Panel("Stash", counted((item.name, "") for item in now.stash))
            rows.append({**whose, "Status": "stash", "Stash": stash.listed})
        if theirs := rows[first:]:
            theirs[0] |= _about_the_crew(now, game)
            cells = ([str(cell) for cell in row.values()] for row in theirs)
            file = ROSTER_FILE.dump_json(RosterFile(game=game.key, crew=now))
            theirs[0][crew_codes.CODE] = crew_codes.written(file, cells)
    headings = [*about, *figures, *sorted(lists), *_about_the_crew(None, game), crew_codes.CODE]
    yield [*headings]
    yield from ([row.get(heading) for heading in headings] for row in rows)


def _about_the_crew(crew: Crew | None, game: AnyGame) -> dict[str, Cell]:
    about: dict[str, Cell] = {capfirst(game.words.faction): crew.faction if crew else ""}
    if game.purse:
        about[crew_codes.FUNDS] = crew.count(game.purse.key) if crew else 0
    return about


def _about(card: Card) -> dict[str, Cell]:
    return {
        "Name": card.name,
        "Profile": card.profile,
        "Type": ", ".join(card.tags),
        "Status": card.status,
        "Conditions": ", ".join(card.badges),
    }


def _figures(card: Card) -> dict[str, Cell]:
    stats = {s.key: int(s.text) if re.fullmatch(r"-?\d+", s.text) else s.text for s in card.stats}
    return {**stats, card.value.label: card.value.value}
