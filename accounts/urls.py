"""The account page, and only the parts of allauth that work with no mail server."""

from allauth.account import views as allauth
from django.urls import path

from accounts import discord, views
from accounts.limits import PASSWORD_CHANGES, SIGN_INS, SIGN_UPS, limited

urlpatterns = [
    path("", views.account, name="account"),
    path("tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
    path("email/", views.set_email, name="set_email"),
    path("email/remove/", views.remove_email, name="remove_email"),
    path("email/switch/", views.switch_mail, name="switch_mail"),
    path("email/confirm/<str:code>/", views.confirm_email, name="confirm_email"),
    path("email/stop/<str:code>/", views.stop_mail, name="stop_mail"),
    path("signup/", limited(SIGN_UPS, allauth.signup), name="account_signup"),
    path("login/", limited(SIGN_INS, allauth.login), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path(
        "password/",
        limited(PASSWORD_CHANGES, allauth.password_change),
        name="account_change_password",
    ),
    path(
        "password/set/",
        limited(PASSWORD_CHANGES, allauth.password_set),
        name="account_set_password",
    ),
    path("discord/login/", discord.go_there, name="discord_login"),
    path("discord/login/callback/", discord.come_back, name="discord_callback"),
    path("discord/disconnect/", discord.disconnect, name="disconnect_discord"),
    path("owner/claim/<str:code>/", views.claim_site, name="claim_site"),
    path("forgotten/", views.forgotten, name="forgotten"),
    path("reset/<uidb64>/<token>/", views.reset_password, name="reset_password"),
]
