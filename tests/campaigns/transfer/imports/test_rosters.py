import json

import pytest

from campaigns.club.setup.services import Settings, create_campaign
from campaigns.play.crews.services import Founding
from campaigns.sequences import waivers
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.site.simulation.league import League
from campaigns.transfer.imports import services
from campaigns.transfer.spreadsheets import sheets
from campaigns.transfer.spreadsheets.cells import as_csv
from rosters import ledger
from rosters.audit import differences
from rosters.files.own_format import ROSTER_FILE
from rules.engine.refusal import Conflict, Refusal
from rules.games import all_games
from tests.club import Club
from tests.factories import UserFactory
from tests.files import YAKTRIBE, as_json, preview

SHEET = """Name,Role,Qty,Cost,Gear,Skills,Injuries,Status
Ash,Leader,1,70,Lasgun,Tough,,
Birch,,1,30,Axe,,Limp,recovering
Rat,,2,20,Knife,,,
Cedar,,1,50,,,,dead
"""


def begin(actor, file, name="Newcomers", **choices):
    seen = preview(file, actor.campaign.game.key, **choices)
    founding = Founding(name, seen.faction, None, "Sam")
    return services.import_roster(actor, founding, seen, seen.digest), seen


def field(league, file, name, **choices):
    """Import with any approval given, buy nothing more, and let the bot answer the rest."""
    actor = league.arbitrator
    sequence, seen = begin(actor, file, name, **choices)
    sequence.answers = {"founding": {"orders": [], "added": 0, "done": True}}
    sequence.save()
    if seen.approval:
        waivers.allow(actor, sequence, seen.approval, "Agreed")
    league.play(sequence)
    return sequence.crew


def a_league(key):
    return League(create_campaign(UserFactory(), all_games()[key], Settings("League")), seed=3)


def as_shown(crew):
    game, now = crew.campaign.game, ledger.current(crew)
    book = game.rulebook()
    cards = [vars(game.card(each, now, book)) | {"id": ""} for each in now.everyone]
    panels = [each for each in game.panels(now, book) if not each.title.startswith("Hired for")]
    return cards, panels, game.figures(now, book), now.counters


@pytest.mark.parametrize("key", all_games())
def test_an_imported_crew_plays_and_its_file_reads_back_whole(db, key):
    league = a_league(key)
    game = league.campaign.game
    factions = [option.key for option in game.factions(game.rulebook())]
    crews = [
        field(league, SHEET, f"Crew {n}", faction=factions[n % len(factions)])
        for n in range(3 if game.specials else 2)
    ]
    assert {crew.entries.count() for crew in crews} == {1}

    league.open([1, 0])
    league.approve(league.play_round()[:1])
    file = ROSTER_FILE.dump_json(services.roster_file(league.arbitrator, crews[0]))
    copy = field(a_league(key), file, "Crew 0")

    assert as_shown(copy) == as_shown(crews[0])
    assert differences(copy) == []


def test_an_imported_gang_is_founded_like_any_other(db):
    club = Club()
    sequence, seen = begin(club.arbitrator, as_json(YAKTRIBE))
    waivers.allow(club.arbitrator, sequence, seen.approval, "Agreed")

    club.play(sequence, [11, 13, 35])

    gang = club.roster(sequence.crew)
    assert [held.name for held in gang.held] == ["Settlement", "Tunnels"]
    assert (gang.count("credits"), gang.count("reputation"), len(gang.marked("tactic"))) == (
        15,
        4,
        2,
    )
    assert gang.roster[0].counters == {"xp": 9, "ranked_to": 9}


def test_a_roster_over_the_budget_waits_for_the_arbitrator(db):
    club = Club()
    sequence, seen = begin(club.arbitrator, "Name,Type,Cost\nMidas,Leader,1001\n")

    assert "worth 1001 credits, and the budget is 1000" in seen.approval
    assert club.run(sequence).problem.rule.code == "import"
    with pytest.raises(Refusal, match="arbitrator’s approval"):
        club.answer(sequence, "founding", {"done": True})

    waivers.allow(club.arbitrator, sequence, seen.approval, "A veteran")

    assert playthrough_for(sequence).run().step == "Gang Tactics"


def test_a_crew_from_another_campaign_needs_approval_unless_it_starts_afresh(club):
    file = ROSTER_FILE.dump_json(services.roster_file(club.arbitrator, club.gangs[0]))

    afresh = preview(file, afresh=True)

    assert "keeps its standing" in preview(file).approval
    assert (afresh.approval, afresh.funds, afresh.arrival.crew.holdings) == ("", 700, {})


def test_a_tampered_file_is_refused(club):
    whole = ROSTER_FILE.dump_json(services.roster_file(club.arbitrator, club.gangs[0])).decode()

    for old, new, cause in (
        ('"version":1', '"version":2', "version 1"),
        ('"necromunda"', '"blightmeer"', "for Blightmeer"),
        ('"credits":700', '"credits":-5', "cannot have -5"),
        ('"Agility"', '"Juggling"', "Skill Set Juggling"),
        ('"primary"', '"first"', "details"),
        ('"WS"', '"Luck"', "stats"),
        ('"Tunnels"', '"Palace"', "Territory Palace"),
    ):
        assert json.loads(whole.replace(old, new)) != json.loads(whole)
        with pytest.raises(Refusal, match=cause):
            preview(whole.replace(old, new))


def test_only_what_was_previewed_is_imported(db):
    club = Club()
    founding = Founding("Newcomers", "Outcasts", None, "Sam")

    with pytest.raises(Conflict):
        services.import_roster(club.arbitrator, founding, preview(SHEET), "stale")

    assert not club.campaign.crews.exists()


@pytest.mark.slow
@pytest.mark.parametrize("key", all_games())
def test_our_own_spreadsheet_reads_back_as_the_same_crews(db, key):
    league = a_league(key)
    crews = [league.found(UserFactory()) for _ in range(3)]
    league.open([1, 1])
    for _ in range(2):
        league.approve(league.play_round())
        league.end_cycle()
    headings, *rows = sheets.rosters(league.campaign)
    resorted = as_csv([headings, *reversed(rows)], ";")
    without_codes = as_csv(row[:-1] for row in [headings, *rows])

    for crew in crews:
        answers = {"crew": crew.name}
        own = preview(ROSTER_FILE.dump_json(services.roster_file(league.arbitrator, crew)), key)
        assert preview(resorted, key, answers=answers).arrival == own.arrival
        plain = preview(without_codes, key, answers=answers)
        assert (plain.name, plain.faction, plain.funds) == (own.name, own.faction, own.funds)
        assert [(f.name, f.profile, f.xp, f.status, sorted(f.gear)) for f in plain.fighters] == [
            (f.name, f.profile, f.xp, f.status, sorted(f.gear)) for f in own.fighters
        ]
        assert plain.worth == own.worth or not league.campaign.game.purse


def test_an_edit_to_our_own_spreadsheet_wins_over_its_code(club):
    text = as_csv(sheets.rosters(club.campaign)).decode().replace(",Kid,", ",'=Kit,")

    seen = preview(text, answers={"crew": "Vipers"})

    assert [each.name for each in seen.fighters] == ["Queen", "Matriarch", "Sister", "=Kit"]
