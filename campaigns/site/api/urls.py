from django.urls import URLPattern, URLResolver, include, path, re_path

from campaigns.club.calendar import urls as calendar
from campaigns.club.chronicle import urls as chronicle
from campaigns.club.gallery import urls as gallery
from campaigns.club.gazette import urls as gazette
from campaigns.club.house_rules import urls as house_rules
from campaigns.club.mercenaries import urls as mercenaries
from campaigns.club.nights import urls as nights
from campaigns.club.people import api as people
from campaigns.club.plan import urls as season
from campaigns.club.points import urls as points
from campaigns.club.setup import api as setup
from campaigns.club.teams import urls as teams
from campaigns.club.week import urls as week
from campaigns.core.api import docs, errors
from campaigns.core.api.resources import resource, without_token
from campaigns.core.notices import urls as notices
from campaigns.corrections import api as corrections
from campaigns.play.battles import api as battles
from campaigns.play.bounties import urls as bounties
from campaigns.play.challenges import urls as challenges
from campaigns.play.crews import api as crews
from campaigns.play.cycles import api as cycles
from campaigns.play.live import urls as live
from campaigns.play.map import urls as maps
from campaigns.play.rounds import api as rounds
from campaigns.play.standings import api as standings
from campaigns.play.tables import api as tables
from campaigns.play.trades import urls as trades
from campaigns.sequences import api as sequences
from campaigns.site.api import games, todo, tools
from campaigns.site.desk import urls as desk
from campaigns.site.finishing import api as finishing
from campaigns.site.reference import urls as reference
from campaigns.site.simulation import api as simulation
from campaigns.transfer.exports import urls as exports
from campaigns.transfer.imports import urls as imports
from campaigns.transfer.moving_in import urls as moving_in
from campaigns.transfer.workshop import urls as workshop

app_name = "api"

game = [
    path("", resource(get=games.read_game, public=True)),
    path("factions/", resource(get=games.list_factions, public=True)),
    path("tables/<slug:table>/", resource(get=games.read_table, public=True)),
]

cycle = [
    path("", resource(get=cycles.read_cycle)),
    path("end/", resource(post=cycles.end_cycle)),
    path("defaults/", resource(get=cycles.preview_defaults, post=cycles.apply_defaults)),
    path("deadline/", resource(put=cycles.set_deadline)),
]

plan = [
    path("", resource(get=rounds.read_plan, public=True)),
    path("length/", resource(put=rounds.set_length)),
    path("scenarios/", resource(post=rounds.pick_scenarios)),
    path("redraw/", resource(post=rounds.redraw_schedule)),
    path("start/", resource(post=rounds.start_schedule)),
]

round_ = [
    path("", resource(get=rounds.read_round, public=True)),
    path("open-draft/", resource(post=rounds.open_draft)),
    path("pick/", resource(post=rounds.pick_match)),
    path("undo-pick/", resource(post=rounds.undo_pick)),
    path("pair/", resource(post=rounds.pair_crews)),
    path("unpair/", resource(post=rounds.unpair_crews)),
]

campaign: list[URLPattern | URLResolver] = [
    path("", resource(get=setup.read_campaign, patch=setup.change_settings, public=True)),
    path("standings/", resource(get=standings.read_standings, public=True)),
    path("feed/", resource(get=standings.list_stories, public=True)),
    path("members/", resource(get=people.list_members)),
    path("invites/", resource(get=people.list_invites, post=people.open_invite)),
    path("invites/<slug:code>/", resource(delete=people.revoke_invite)),
    path("holdings/", resource(get=crews.list_holdings, post=crews.add_holding, public=True)),
    path("crews/", resource(get=crews.list_crews, post=crews.found_crew, public=True)),
    path("battles/", resource(get=battles.list_battles, post=battles.report_battle, public=True)),
    path("opponents/", resource(post=crews.name_opponent)),
    path("battles/set-up/", resource(post=battles.set_up_battle)),
    path("tables/", resource(get=tables.list_tables, post=tables.host_table, public=True)),
    path("cycles/", resource(get=cycles.list_cycles)),
    path("cycles/<int:number>/", include(cycle)),
    path("plan/", include(plan)),
    path(
        "proposals/", resource(get=rounds.list_proposals, post=rounds.propose_scenario, public=True)
    ),
    path("rounds/", resource(get=rounds.list_rounds, public=True)),
    path("rounds/<int:number>/", include(round_)),
]

crew = [
    path(
        "",
        resource(
            get=crews.read_crew, patch=crews.restyle_crew, delete=crews.abandon_crew, public=True
        ),
    ),
    path("history/", resource(get=crews.list_history, public=True)),
    path("adjustments/", resource(get=crews.read_adjustments, post=crews.adjust_crew)),
    path("shop/", resource(post=crews.go_shopping)),
    path("spend/", resource(post=cycles.spend_allowance)),
    path("faction/", resource(put=rounds.change_faction)),
    path("claim/", resource(post=people.say_mine, delete=people.hand_back)),
    path("withdraw/", resource(post=crews.withdraw_crew)),
]

battle = [
    path("", resource(get=battles.read_battle, public=True)),
    path("get-ready/", resource(post=battles.get_ready)),
    path("call-off/", resource(post=corrections.call_off_battle)),
    path("result/", resource(put=battles.edit_result)),
    path("confirm/", resource(post=battles.confirm_result)),
    path("dispute/", resource(post=battles.dispute_result)),
    path("approve/", resource(post=battles.approve_report)),
    path("return/", resource(post=battles.return_report)),
    path("without/", resource(post=battles.go_on_without)),
    path("carry/", resource(post=battles.carry_report)),
]

sequence = [
    path("", resource(get=sequences.read_sequence)),
    path("answer/", resource(post=sequences.answer_prompt)),
    path("allow/", resource(post=sequences.allow_rule)),
    path("finish/", resource(post=finishing.finish_sequence)),
]

table = [
    path("", resource(get=tables.read_companion_table, delete=tables.abandon_table, public=True)),
    path("log/", without_token(get=tables.list_steps)),
    path("move/", without_token(post=tables.make_move)),
    path("roll/", without_token(post=tables.roll_dice)),
    path("undo/", without_token(post=tables.undo_move)),
    path("report/", resource(post=tables.file_table)),
]

urlpatterns = [
    path("schema/", docs.schema, name="schema"),
    path("docs/", docs.browser, name="docs"),
    path("games/", resource(get=games.list_games, public=True)),
    path("games/<slug:key>/", include(game)),
    path("tools/special-scenarios/", without_token(post=rounds.count_scenarios)),
    path("tools/", include(tools.routes())),
    path("tables/", without_token(post=tables.start_table)),
    path("tables/<uuid:table_id>/", include(table)),
    path("todo/", resource(get=todo.list_todos)),
    path("campaigns/", resource(get=setup.list_campaigns, post=setup.create_campaign)),
    path("campaigns/sample/", resource(post=simulation.open_sample)),
    path("campaigns/<uuid:campaign_id>/", include(campaign)),
    path("members/<int:member_id>/", resource(patch=people.set_role, delete=people.remove_member)),
    path("members/<int:member_id>/hand-over/", resource(post=people.hand_over)),
    path("invites/<slug:code>/accept/", resource(post=people.accept_invite)),
    path("invites/<slug:code>/crews/", resource(get=people.list_unclaimed)),
    path("claims/<slug:code>/accept/", resource(post=people.claim_crew)),
    path("holdings/<uuid:holding_id>/", resource(delete=crews.remove_holding)),
    path("holdings/<uuid:holding_id>/assign/", resource(post=crews.assign_holding)),
    path("crews/<uuid:crew_id>/", include(crew)),
    path("battles/<uuid:battle_id>/", include(battle)),
    path("turns/<int:turn_id>/play/", resource(post=cycles.play_turn)),
    path("turns/<int:turn_id>/usual/", resource(get=cycles.read_usual, post=finishing.take_usual)),
    path("turns/<int:turn_id>/statement/", resource(get=cycles.read_statement)),
    path("sequences/<uuid:sequence_id>/", include(sequence)),
    *challenges.API,
    path("crews/<uuid:crew_id>/rivals/", resource(get=crews.list_rivals, public=True)),
    *live.API,
    *bounties.API,
    *trades.API,
    *calendar.API,
    *mercenaries.API,
    *nights.API,
    *season.API,
    *points.API,
    *teams.API,
    *week.API,
    *moving_in.API,
    *workshop.API,
    *reference.API,
    *desk.API,
    *imports.API,
    *house_rules.API,
    *notices.API,
    *chronicle.API,
    *exports.API,
    *gallery.API,
    *maps.API,
    *gazette.API,
    # Last, and only with a closing slash, so that an address without one is still redirected.
    re_path(r"^.+/$", errors.no_such_route),
]
