"""The product's settings, with a throwaway data folder, cheap passwords and jobs run inline."""

import atexit
import os
import shutil
import tempfile

os.environ["AFTERMATH_DATA"] = tempfile.mkdtemp(prefix="aftermath-tests-")
for setting in ("REDIS_URL", "SIGN_UP", "SITE_URL", "EMAIL_URL", "PORT"):
    os.environ.pop(setting, None)
atexit.register(shutil.rmtree, os.environ["AFTERMATH_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, INSTALLED_APPS  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
INSTALLED_APPS += ["allauth.socialaccount.providers.discord"]
CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True
WHITENOISE_AUTOREFRESH = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads race as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.db"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
