from django.urls import path

from campaigns.club.house_rules import api, editor_views, views
from campaigns.core.api.resources import resource

RULES = "campaigns/<uuid:campaign_id>/rules/"
HOUSE = "campaigns/<uuid:campaign_id>/house-rules/"

PAGES = [
    path(RULES, views.rules, name="rules"),
    path(f"{RULES}rulebook/", views.rulebook, name="rulebook"),
    path(f"{RULES}rulebook/adopt/", views.adopt, name="adopt_rulebook"),
    path(f"{RULES}numbers/", views.numbers, name="house_rules"),
    path(f"{RULES}prices/", views.prices, name="prices"),
    path(f"{RULES}differences/", views.differences, name="rule_differences"),
    path(f"{RULES}export/", views.export, name="export_rules"),
    path(f"{RULES}import/", views.import_, name="import_rules"),
    path(f"{RULES}tables/<slug:table_key>/", editor_views.table, name="rule_table"),
    path(f"{RULES}tables/<slug:table_key>/reset/", editor_views.reset_table, name="reset_table"),
    path(f"{RULES}lists/", editor_views.shelves, name="rule_shelves"),
    path(f"{RULES}lists/<slug:shelf_key>/", editor_views.shelf, name="rule_shelf"),
]

API = [
    path(HOUSE, resource(get=api.read_house_rules, patch=api.change_house_rules, public=True)),
    path(f"{HOUSE}rulebook/", resource(get=api.read_rulebook, public=True)),
    path(f"{HOUSE}rulebook/adopt/", resource(post=api.adopt_rulebook)),
    path(f"{HOUSE}differences/", resource(get=api.read_rule_differences, public=True)),
    path(f"{HOUSE}versions/", resource(get=api.list_rule_versions, public=True)),
    path(f"{HOUSE}export/", resource(get=api.export_house_rules, public=True)),
    path(f"{HOUSE}import/", resource(post=api.import_house_rules)),
    path(
        f"{HOUSE}tables/",
        resource(get=api.list_house_tables, post=api.add_house_table, public=True),
    ),
    path(
        f"{HOUSE}tables/<slug:table>/",
        resource(get=api.read_house_table, put=api.replace_house_table, public=True),
    ),
    path(f"{HOUSE}tables/<slug:table>/reset/", resource(post=api.reset_house_table)),
    path(f"{HOUSE}lists/", resource(get=api.list_shelves, public=True)),
    path(
        f"{HOUSE}lists/<slug:shelf>/",
        resource(get=api.read_shelf, post=api.put_on_shelf, public=True),
    ),
    path(f"{HOUSE}lists/<slug:shelf>/remove/", resource(post=api.take_off_shelf)),
]
