from contextlib import suppress
from copy import copy as shallow
from dataclasses import replace
from datetime import timedelta
from random import Random
from uuid import UUID, uuid4

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import User
from campaigns.club.gazette.editions import editions_of
from campaigns.club.people.services import claim
from campaigns.club.seasons import services as seasons
from campaigns.core.access import Need, actor_in
from campaigns.core.locking import locked
from campaigns.core.rule_versions import lay_over_rules
from campaigns.corrections.correcting import Ruling
from campaigns.corrections.deals import void_trade
from campaigns.corrections.undoing import undoable
from campaigns.corrections.voiding import call_off, void
from campaigns.models import Campaign, Job, Webhook
from campaigns.play.battles import meetings, reporting
from campaigns.play.battles import services as battles
from campaigns.play.challenges import selectors, services
from campaigns.play.crews import shopping
from campaigns.play.crews.leaving import withdraw
from campaigns.play.crews.services import Founding, found
from campaigns.play.rounds import planning
from campaigns.sequences.playthroughs import playthrough_for
from campaigns.site.simulation.league import League
from campaigns.transfer.exports import parts
from campaigns.transfer.exports.restoring import import_campaign
from campaigns.transfer.exports.writing import export_campaign
from rosters import audit
from rosters.titles import name_holdings
from rules.engine.ids import derived, shifted
from rules.engine.refusal import Refusal
from rules.games import all_games
from tests import tables
from tests.blightmeer import Blightmeer
from tests.busy_week import BusyWeek
from tests.campaigns.transfer.exports.seasons import (
    SEEDS,
    essence,
    played,
    table_of,
    undo_latest,
    unpacked,
)
from tests.campaigns.transfer.exports.tampering import broken_pages, mutated
from tests.club import Club
from tests.factories import UserFactory
from tests.week_two import AS_IF


def copy_of(campaign):
    user = UserFactory()
    return actor_in(user, import_campaign(user, export_campaign(campaign)).pk, Need.OWN)


def moved(club):
    """The same driver, for a copy of its campaign."""
    copy = shallow(club)
    copy.arbitrator = copy_of(club.campaign)
    copy.campaign = copy.arbitrator.campaign
    copy.gangs = [copy.campaign.crews.get(name=gang.name) for gang in club.gangs]
    return copy


def rows_in(campaign):
    """Read from the database, so that what an export drops is not missing from both sides."""
    return {part.name: part.stored_for(campaign).count() for part in parts.PARTS if part.within} | {
        crew.name: (crew.totals, crew.counters) for crew in campaign.crews.all()
    }


def faults(campaign):
    return [line for crew in campaign.crews.all() for line in audit.differences(crew)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("key", all_games())
def test_a_copy_stands_and_plays_on_as_its_original_and_no_mutant_crashes(db, client, key, seed):
    original = played(key, seed).campaign
    before = export_campaign(original)

    actor = copy_of(original)

    copy = actor.campaign
    finished = copy.sequences.filter(kind="battle", status="finished")
    assert len(table_of(copy)) >= 2
    assert len(finished) >= 2
    assert table_of(copy) == table_of(original)
    assert essence(copy) == essence(original)
    assert rows_in(copy) == rows_in(original)
    for sequence in finished:
        assert playthrough_for(sequence).run().changes == sequence.changes
    league, unfinished = League(actor, seed), copy.battles.get(status="reported")
    for side in unfinished.sides.all():
        league.play(battles.confirm(actor, unfinished, side.crew))
    league.approve([unfinished])
    assert faults(copy) == []

    chance, accepted = Random(f"{key} {seed}"), []
    for _ in range(3):
        with suppress(Refusal):
            accepted.append(import_campaign(actor.user, mutated(unpacked(before), chance)[0]))
    client.force_login(actor.user)
    assert Campaign.objects.count() == 2 + len(accepted)
    # Visiting pages is the slow part, so a quick run does it for the first game alone.
    visited = accepted if len(SEEDS) > 1 else accepted[: key == next(iter(all_games()))]
    assert [page for each in visited for page in broken_pages(client, each)] == []
    assert export_campaign(original) == before


def test_deriving_an_id_commutes_with_shifting():
    chance = Random(1)
    for _ in range(50):
        namespace, fighter, by = uuid4(), uuid4(), chance.getrandbits(48)
        there = UUID(shifted(str(namespace), by))

        made = derived(there, shifted(f"injury:{fighter}:1", by))

        assert str(made) == shifted(str(derived(namespace, f"injury:{fighter}:1")), by)


def test_a_copys_copy_is_corrected_just_as_the_original_is(club):
    vipers, harpies = club.gangs
    battle = club.report(vipers, harpies, winner=vipers, stake=club.unclaimed())
    club.write_up(battle, vipers, [52], record={"Sister": {"ended": "out"}})
    club.write_up(battle, harpies)
    battles.approve(club.arbitrator, battle)
    club.spend(vipers, 10)
    undo_latest(club.arbitrator, vipers)
    copy = moved(moved(club))
    assert club.marks(vipers, "Sister")

    for each in (club, copy):
        each.amend(each.campaign.battles.get(), each.gangs[1])

    def story(each):
        entries = each.gangs[0].entries.all()
        return [(len(e.changes), [deed.label for deed in undoable(e)]) for e in entries]

    assert story(copy) == story(club)
    assert copy.marks(copy.gangs[0], "Sister") == club.marks(vipers, "Sister")
    assert copy.totals(copy.gangs[1])["territories"] == 3
    assert faults(copy.campaign) == []


def test_an_open_sequence_keeps_its_dice_and_its_house_rules(club):
    vipers, harpies = club.gangs
    sequence = club.confirm(club.report(vipers, harpies, winner=vipers), vipers)
    run = club.answer(sequence, "record", {club.model(vipers, "Kid").id: {"ended": "out"}})
    run = club.answer(sequence, run.prompt.key, {run.prompt.rolls[0].key: [5, 2]})
    with locked(club.campaign):
        lay_over_rules(club.arbitrator, {"numbers": {"budget": 1200}})

    copy = moved(club)

    resumed = copy.gangs[0].sequences.get(status="open")
    assert (resumed.house_rules.version, copy.campaign.house_rules.version) == (1, 2)
    assert copy.campaign.rulebook.numbers.budget == 1200
    assert [line.text for line in copy.run(resumed).transcript] == [t.text for t in run.transcript]
    copy.play(resumed)
    assert copy.marks(copy.gangs[0], "Kid")
    assert not club.marks(vipers, "Kid")


def test_unfinished_jobs_run_in_the_copy_but_a_missed_deadline_is_lifted(club):
    club.end_cycle()
    club.play(club.turn(club.gangs[0]))
    club.campaign.cycles.update(deadline=timezone.now() - timedelta(days=1))
    had = club.credits(club.gangs[0])

    copy = moved(club)
    copy.run_jobs()

    assert copy.cycle.deadline is None
    assert copy.credits(copy.gangs[0]) > had == club.credits(club.gangs[0])
    assert Job.objects.filter(done_at=None, turn__crew=club.gangs[0]).exists()


def test_challenges_their_order_and_an_ending_are_kept(club):
    first, second = (place.crew for place in selectors.order_of(club.cycle))
    challenge = services.issue(club.arbitrator, services.Call(uuid4(), first, second, waiver="Yes"))
    services.accept(club.arbitrator, challenge)
    services.roll(club.arbitrator, challenge, {}, by_app=True)

    copy = moved(club)
    seasons.end(club.arbitrator)

    assert [place.crew.name for place in selectors.order_of(copy.cycle)] == [
        first.name,
        second.name,
    ]
    assert copy.campaign.challenges.get().rolls == challenge.rolls != {}
    assert essence(moved(club).campaign) == essence(club.campaign)


def test_a_table_in_play_can_be_undone_and_filed_in_the_copy(db):
    mine = tables.Mine("Picks", "Batons")
    mine.finished(*mine.gangs, escapes=2)

    copy = moved(mine)
    hosted = copy.campaign.tables.get()
    tables.undo(hosted.table)
    tables.move(hosted.table, "call_it")
    copy.settle(hosted)

    assert copy.standings()["Picks"].figures["escapes"] == 2
    assert mine.standings()["Picks"].figures["escapes"] == 0


def test_the_importer_arbitrates_and_players_claim_their_crews(db):
    club = Club("Vipers", is_public=True)
    player = club.gangs[0].owner

    actor = copy_of(club.campaign)

    gang = actor.campaign.crews.get()
    assert [(m.user, m.role) for m in actor.campaign.members.all()] == [(actor.user, "arbitrator")]
    assert (gang.owner, gang.player, actor.campaign.is_public) == (None, player.username, False)
    assert gang.entries.first().reason.endswith(f"(by {player.username})")
    claim(player, gang)
    assert replace(actor, user=player, role="player").owns(gang)


def test_a_copy_beside_its_original_takes_a_free_name(db):
    club = Club()
    user, raw = club.arbitrator.user, export_campaign(club.campaign)

    assert [import_campaign(user, raw).name for _ in range(2)] == ["Dome Wars (2)", "Dome Wars (3)"]
    assert import_campaign(user, raw, "Rerun").name == "Rerun"
    with pytest.raises(Refusal, match="already have a campaign called rerun"):
        import_campaign(user, raw, "rerun")


def test_no_secret_or_address_leaves(club):
    campaign = club.campaign
    for user in User.objects.all():
        user.emailaddress_set.create(email="someone@example.org", verified=True)
    Webhook.objects.create(campaign=campaign, address="https://chat.example/hook")
    campaign.notices.create(user=club.arbitrator.user, text="For your eyes", url="/")
    secrets = [
        *("example", "For your eyes", str(campaign.pk), campaign.invites.get().code),
        *campaign.crews.values_list("claim_code", flat=True),
        *campaign.members.values_list("calendar_code", flat=True),
    ]

    text = unpacked(export_campaign(campaign)).decode()

    assert "Vipers" in text
    assert [secret for secret in secrets if secret in text] == []


def test_every_model_and_field_is_exported_or_declared_as_left_out():
    """If this fails, add to campaigns/transfer/exports/format.py, or give a reason in parts.py."""
    hosting, hosting_fields = parts.HOSTING
    declared = {hosting: hosting_fields}
    for part in (parts.CAMPAIGN, *parts.PARTS):
        exported = {column.name for column in part.columns.values()}
        assert not exported & set(part.left_out)
        implied = {"campaign"} if part.within == "campaign" else set()
        declared[part.model] = exported | implied | set(part.left_out)

    ours = {"campaigns", "rosters", "rulebooks", "scenarios"}
    models = {m for m in apps.get_models() if m._meta.app_label in ours}
    models |= {link.related_model for link in Campaign._meta.related_objects}
    assert declared == {
        model: {field.name for field in (*model._meta.fields, *model._meta.many_to_many)}
        for model in models - set(parts.LEFT_OUT)
    }


def test_a_schedule_is_kept_from_its_plan_to_a_draft_and_a_game_called_off(db):
    club = Blightmeer("Law", "Law", "Chaos", "Underworld")
    planning.set_length(club.arbitrator, [0])
    planning.pick_scenarios(club.arbitrator, club.outline().plan.version, {}, fill=True)

    copy = moved(club)
    assert [s.scenario.name for s in copy.outline().slots] == [
        s.scenario.name for s in club.outline().slots
    ]
    planning.start(copy.arbitrator)
    copy.open_draft(1)
    copy.pick(1)
    copy = moved(copy)
    first, second = (copy.set_up(*match.crews) for match in copy.draft(1))
    call_off(copy.arbitrator, first)
    meetings.get_ready(copy.arbitrator, second, second.sides.first().crew)

    assert essence(moved(copy).campaign) == essence(copy.campaign)


def test_voids_forfeits_and_crews_that_left_or_never_began_are_kept(club):
    actor, (vipers, harpies) = club.arbitrator, club.gangs
    void(actor, club.fight(vipers, harpies, stake=club.unclaimed()), Ruling("Never happened"))
    forfeit = reporting.report(actor, club.gangs, reporting.Outcome([vipers], is_forfeit=True))
    battles.approve(actor, forfeit)
    withdraw(actor, harpies, "Moved away")
    found(actor, Founding("Strays", "Outcasts", None, "Sam"))
    name_holdings(club.campaign)

    copy = copy_of(club.campaign).campaign

    assert essence(copy) == essence(club.campaign)
    assert table_of(copy) == table_of(club.campaign)


def test_all_that_an_arbitrator_added_is_copied_and_can_still_be_corrected(db, client):
    club = BusyWeek()

    copy = moved(club)

    assert essence(copy.campaign) == essence(club.campaign)
    assert rows_in(copy.campaign) == rows_in(club.campaign)
    assert editions_of(copy.campaign)[0].headline == "Stop press"
    void_trade(copy.arbitrator, copy.campaign.trades.get(status="done"), AS_IF)
    void(copy.arbitrator, copy.campaign.battles.get(number=2), AS_IF)
    assert [copy.credits(gang) for gang in copy.gangs] == [700] * 3
    assert [gang.holdings.count() for gang in copy.gangs] == [2] * 3
    assert faults(copy.campaign) == []


@pytest.mark.slow
def test_gangs_of_every_list_are_copied_whole(db):
    league = League(Club().arbitrator, seed=1)
    for n in range(17):
        league.found(None, f"Guest {n}")
    league.approve(league.play_round())
    league.end_cycle()

    copy = copy_of(league.campaign).campaign

    assert len({crew.faction for crew in copy.crews.all()}) == 17
    assert (rows_in(copy), faults(copy)) == (rows_in(league.campaign), [])


def test_a_trip_to_the_open_shop_is_copied_and_outlasts_a_void(db):
    club = Club("Vipers", "Harpies", numbers={"shop_stays_open": True})
    vipers, harpies = club.gangs
    battle = club.fight(vipers, harpies)
    trip = shopping.begin(club.actor_for(vipers), vipers)
    drudge = {"deal": "custom_model", "values": {"name": "Ona", "profile": "Drudge", "cost": 35}}
    club.play(trip, spend={"add": [drudge], "done": True})

    copy = moved(club)
    void(copy.arbitrator, copy.campaign.battles.get(number=battle.number), Ruling("Not played"))

    assert copy.model(copy.gangs[0], "Ona").profile == "Drudge"
    assert (copy.credits(copy.gangs[0]), faults(copy.campaign)) == (700 - 35, [])
