from tests.pages.routes.roles import ANYONE, SIGNED_IN

NOBODY = set()
OWNERS_FORMS = ("choose_sign_up", "site_test_mail", "make_reset_link", "download_backup")
ROUTES = {
    "healthz": {"get": ANYONE},
    "offline": {"get": ANYONE},
    "account": {"get": SIGNED_IN, "post": SIGNED_IN},
    "revoke_token": {"post": {"player"}},
    "set_email": {"post": SIGNED_IN},
    "remove_email": {"post": SIGNED_IN},
    "switch_mail": {"post": SIGNED_IN},
    "confirm_email": {"get": ANYONE, "post": ANYONE},
    "stop_mail": {"get": ANYONE, "post": ANYONE},
    "reset_password": {"get": ANYONE, "post": ANYONE},
    "account_signup": {"get": ANYONE, "post": ANYONE},
    "account_login": {"get": ANYONE, "post": ANYONE},
    "account_logout": {"get": ANYONE, "post": ANYONE},
    "account_inactive": {"get": ANYONE},
    "account_change_password": {"get": SIGNED_IN, "post": SIGNED_IN},
    "account_set_password": {"get": SIGNED_IN, "post": SIGNED_IN},
    "forgotten": {"get": ANYONE, "post": ANYONE},
    "claim_site": {"get": ANYONE, "post": ANYONE},
    "disconnect_discord": {"post": SIGNED_IN},
    # This site has no Discord, and none of its visitors owns it: see tests/config/test_owner.py.
    "discord_login": {"post": NOBODY},
    "discord_callback": {"get": NOBODY},
    "site": {"get": NOBODY},
    **{name: {"post": NOBODY} for name in OWNERS_FORMS},
    "delete_account": {"get": SIGNED_IN, "post": SIGNED_IN},
    "tables": {"get": ANYONE},
    "start_table": {"post": ANYONE},
    "table": {"get": ANYONE, "post": ANYONE},
}
