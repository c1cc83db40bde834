from tests.pages.routes.roles import ANYONE, OWNER, SIGNED_IN, VIEWERS

THEIRS_ALONE = {"get": {"player"}, "post": {"player"}}
OF_AN_OWN_CREW = ("rebuild_crew", "crew_settings", "delete_crew")
ROUTES = {
    "my_crews": {"get": SIGNED_IN},
    "build_crew": {"get": ANYONE, "post": ANYONE},
    "import_crew": {"post": SIGNED_IN},
    "try_builder": {"get": ANYONE, "post": ANYONE},
    "keep_crew": {"get": ANYONE, "post": ANYONE},
    "rebuild_crew": {"post": {"player"}},
    "crew_settings": THEIRS_ALONE,
    "delete_crew": THEIRS_ALONE,
    "copy_crew": THEIRS_ALONE,
    "career": {"get": VIEWERS},
    "go_shopping": {"post": OWNER},
    "reference": {"get": ANYONE},
    "campaign_reference": {"get": VIEWERS},
}


def arguments(club):
    return {"key": "necromunda"}
