from tests.pages.routes.roles import OFFICIALS, VIEWERS

ROUTES = {
    "rules": {"get": VIEWERS},
    "rulebook": {"get": VIEWERS},
    "adopt_rulebook": {"post": OFFICIALS},
    "prices": {"get": VIEWERS, "post": OFFICIALS},
    "house_rules": {"get": OFFICIALS, "post": OFFICIALS},
    "rule_differences": {"get": VIEWERS},
    "export_rules": {"get": VIEWERS},
    "import_rules": {"get": OFFICIALS, "post": OFFICIALS},
    "rule_table": {"get": OFFICIALS, "post": OFFICIALS},
    "reset_table": {"post": OFFICIALS},
    "rule_shelves": {"get": OFFICIALS},
    "rule_shelf": {"get": OFFICIALS, "post": OFFICIALS},
}


def arguments(club):
    return {"table_key": "escape", "shelf_key": "scenarios"}
