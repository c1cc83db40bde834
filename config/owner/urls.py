from django.urls import path

from campaigns.core.api.resources import resource
from config.owner import api, views

PAGES = [
    path("site/", views.site, name="site"),
    path("site/sign-up/", views.choose_sign_up, name="choose_sign_up"),
    path("site/test-mail/", views.test_mail, name="site_test_mail"),
    path("site/reset-link/", views.reset_link, name="make_reset_link"),
    path("site/backup/", views.download, name="download_backup"),
]

API = [
    path("site/", resource(get=api.read_site, patch=api.change_site)),
    path("site/test-mail/", resource(post=api.send_test_mail)),
    path("site/reset-links/", resource(post=api.make_reset_link)),
    path("site/backup/", resource(post=api.download_backup)),
]
