from django.urls import include, path

from campaigns.club.calendar import urls as calendar
from campaigns.club.chronicle import urls as chronicle
from campaigns.club.gallery import urls as gallery
from campaigns.club.gazette import urls as gazette
from campaigns.club.house_rules import urls as house_rules
from campaigns.club.mercenaries import urls as mercenaries
from campaigns.club.nights import urls as nights
from campaigns.club.people import deletion_views
from campaigns.club.people import views as people
from campaigns.club.plan import urls as season
from campaigns.club.points import urls as points
from campaigns.club.setup import views as setup
from campaigns.club.teams import urls as teams
from campaigns.club.week import urls as week
from campaigns.core.notices import urls as notices
from campaigns.corrections import views as corrections
from campaigns.play.battles import views as battles
from campaigns.play.bounties import urls as bounties
from campaigns.play.challenges import urls as challenges
from campaigns.play.crews import holding_views as holdings
from campaigns.play.crews import views as crews
from campaigns.play.cycles import views as cycles
from campaigns.play.live import urls as live
from campaigns.play.map import urls as maps
from campaigns.play.rounds import planning_views as planning
from campaigns.play.rounds import views as rounds
from campaigns.play.rounds.calculator import calculator_page
from campaigns.play.standings import views as standings
from campaigns.play.tables import views as tables
from campaigns.play.trades import urls as trades
from campaigns.sequences import views as sequences
from campaigns.sequences import waiver_views
from campaigns.site import views
from campaigns.site.desk import urls as desk
from campaigns.site.finishing import views as finishing
from campaigns.site.reference import urls as reference
from campaigns.site.showing import urls as showing
from campaigns.site.simulation import views as simulation
from campaigns.transfer.exports import urls as exports
from campaigns.transfer.imports import urls as imports
from campaigns.transfer.moving_in import urls as moving_in
from campaigns.transfer.workshop import urls as workshop

campaign_patterns = [
    path("", views.overview, name="campaign"),
    path("standings/", standings.standings_page, name="standings"),
    path("feed/", standings.feed, name="feed"),
    path("settings/", setup.settings, name="settings"),
    path("people/", people.people, name="people"),
    path("invites/", people.open_invite, name="open_invite"),
    path("invites/revoke/", people.revoke_invite, name="revoke_invite"),
    path("found/", crews.found, name="found"),
    path("opponents/", crews.name_opponent, name="name_opponent"),
    path("ground/", holdings.pool, name="ground"),
    path("battles/", battles.battle_list, name="battles"),
    path("battles/set-up/", battles.set_up, name="set_up"),
    path("battles/report/", battles.report, name="report"),
    path("battles/play/", tables.start, name="host_table"),
    path("schedule/", rounds.schedule, name="schedule"),
    path("schedule/length/", planning.set_length, name="set_length"),
    path("schedule/propose/", planning.propose, name="propose"),
    path("schedule/scenarios/", planning.pick_scenarios, name="pick_scenarios"),
    path("schedule/start/", planning.start, name="start_schedule"),
    path("schedule/redraw/", rounds.redraw, name="redraw"),
    path("rounds/<int:number>/", rounds.round_page, name="round"),
    path("rounds/<int:number>/open/", rounds.open_draft, name="open_draft"),
    path("rounds/<int:number>/pick/", rounds.pick, name="pick"),
    path("rounds/<int:number>/undo/", rounds.undo_pick, name="undo_pick"),
    path("rounds/<int:number>/pair/", rounds.pair, name="pair"),
    path("rounds/<int:number>/unpair/", rounds.unpair, name="unpair"),
    path("cycles/", cycles.latest, name="latest_cycle"),
    path("cycles/<int:number>/", cycles.cycle_page, name="cycle"),
    path("cycles/<int:number>/end/", cycles.end, name="end_cycle"),
    path("cycles/<int:number>/defaults/", cycles.defaults, name="cycle_defaults"),
    path("cycles/<int:number>/deadline/", cycles.deadline, name="cycle_deadline"),
]

crew_patterns = [
    path("", crews.roster, name="crew"),
    path("history/", crews.ledger, name="crew_history"),
    path("fighters/<uuid:fighter_id>/", crews.fighter, name="fighter"),
    path("adjust/", crews.adjust, name="adjust"),
    path("spend/", cycles.spend, name="spend_allowance"),
    path("restyle/", crews.restyle, name="restyle"),
    path("faction/", planning.change_faction, name="change_faction"),
    path("withdraw/", crews.withdraw, name="withdraw"),
    path("shop/", crews.go_shopping, name="go_shopping"),
    path("mine/", people.say_mine, name="say_mine"),
    path("hand-back/", people.hand_back, name="hand_back"),
    path("abandon/", crews.abandon, name="abandon"),
]

battle_patterns = [
    path("", battles.battle_page, name="battle"),
    path("rolls/", battles.rolls, name="battle_rolls"),
    path("get-ready/", battles.get_ready, name="get_ready"),
    path("call-off/", corrections.call_off, name="call_off"),
    path("edit/", battles.edit_result, name="edit_result"),
    path("confirm/", battles.confirm, name="confirm"),
    path("dispute/", battles.dispute, name="dispute"),
    path("approve/", battles.approve, name="approve"),
    path("return/", battles.send_back, name="send_back"),
    path("without/", battles.go_on_without, name="go_on_without"),
    path("carry/", cycles.carry, name="carry"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("campaigns/new/", setup.create, name="new_campaign"),
    path("campaigns/sample/", simulation.sample, name="sample"),
    path("campaigns/<uuid:campaign_id>/", include(campaign_patterns)),
    path("crews/<uuid:crew_id>/", include(crew_patterns)),
    path("battles/<uuid:battle_id>/", include(battle_patterns)),
    path("games/<uuid:table_id>/", tables.table, name="hosted_table"),
    path("games/<uuid:table_id>/report/", tables.file_report, name="file_table"),
    path("games/<uuid:table_id>/abandon/", tables.abandon, name="abandon_table"),
    path("sequences/<uuid:sequence_id>/", sequences.wizard, name="sequence"),
    path("sequences/<uuid:sequence_id>/finish/", finishing.finish, name="finish"),
    path("sequences/<uuid:sequence_id>/allow/", waiver_views.allow, name="allow"),
    path("sequences/<uuid:sequence_id>/ask/", waiver_views.ask, name="ask_to_allow"),
    path(
        "sequences/<uuid:sequence_id>/take/", finishing.answer_and_finish, name="answer_and_finish"
    ),
    path("turns/<int:turn_id>/usual/", finishing.take_usual, name="take_usual"),
    path("turns/<int:turn_id>/", cycles.turn_page, name="turn"),
    path("turns/<int:turn_id>/play/", cycles.play, name="play_turn"),
    path("holdings/<uuid:holding_id>/", holdings.holding_page, name="holding"),
    path("holdings/<uuid:holding_id>/remove/", holdings.remove, name="remove_holding"),
    path("members/<int:member_id>/role/", people.set_role, name="set_role"),
    path("members/<int:member_id>/remove/", people.remove, name="remove_member"),
    path("members/<int:member_id>/hand-over/", people.hand_over, name="hand_over"),
    path("account/delete/", deletion_views.delete_page, name="delete_account"),
    path("tools/special-scenarios/", calculator_page, name="calculator"),
    path("join/<slug:code>/", people.join, name="join"),
    path("claim/<slug:code>/", people.claim, name="claim"),
    *challenges.PAGES,
    *live.PAGES,
    *bounties.PAGES,
    *trades.PAGES,
    *calendar.PAGES,
    *mercenaries.PAGES,
    *nights.PAGES,
    *season.PAGES,
    *points.PAGES,
    *teams.PAGES,
    *week.PAGES,
    *moving_in.PAGES,
    *workshop.PAGES,
    *reference.PAGES,
    *desk.PAGES,
    *imports.PAGES,
    *house_rules.PAGES,
    *notices.PAGES,
    *chronicle.PAGES,
    *exports.PAGES,
    *gallery.PAGES,
    *maps.PAGES,
    *gazette.PAGES,
    *showing.PAGES,
]
