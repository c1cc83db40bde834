"""One settings file. `DATABASE_URL` and `REDIS_URL` switch from embedded to production."""

from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from config import environment as env
from web.private import keep_database_private, stored_secret

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_DIR = Path(env.text("AFTERMATH_DATA") or user_data_path("aftermath")).resolve()
try:
    DATA_DIR.mkdir(parents=True, exist_ok=True, mode=0o700)
    SECRET_KEY = env.text("SECRET_KEY") or stored_secret(DATA_DIR / "secret-key")
except PermissionError:
    raise ImproperlyConfigured(
        f"The data folder {DATA_DIR} is not this user's to write in."
    ) from None
DEBUG = environ.Env().bool("AFTERMATH_DEBUG", False)
REDIS_URL = env.verified(env.address("REDIS_URL"))

# An https SITE_URL means that a proxy in front ends TLS. Without one, plain HTTP works anywhere.

SITE_URL = env.text("SITE_URL").rstrip("/")
IS_BEHIND_HTTPS = SITE_URL.startswith("https://")
PROXIES = ALLAUTH_TRUSTED_PROXY_COUNT = env.count("AFTERMATH_PROXIES", int(IS_BEHIND_HTTPS))
_USUAL_NAMES = [urlsplit(SITE_URL).hostname, "localhost"] if IS_BEHIND_HTTPS else ["*"]
ALLOWED_HOSTS = [*(env.listed("ALLOWED_HOSTS") or _USUAL_NAMES), "127.0.0.1"]

if IS_BEHIND_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask HSTS to bind every subdomain and to be preloaded, which is not ours to promise.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "config",
    "campaigns",
    "scenarios",
    "rosters",
    "rulebooks",
    "accounts",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.faults.HealthMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.faults.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.phones.PhoneMiddleware",
    "config.refusals.RefusalMiddleware",
    "config.visitors.VisitorLimitMiddleware",
]

ROOT_URLCONF = "config.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

# Database

if _DATABASE_URL := env.address("DATABASE_URL", reads="#"):
    DATABASES = {"default": environ.Env.db_url_config(_DATABASE_URL)}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "aftermath.db"}
    }

if "sqlite" in DATABASES["default"]["ENGINE"]:
    keep_database_private(Path(DATABASES["default"]["NAME"]))
    DATABASES["default"]["CONN_MAX_AGE"] = None
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }
elif not find_spec("psycopg"):
    raise ImproperlyConfigured(
        "DATABASE_URL needs the PostgreSQL extra: install aftermath[postgresql]."
    )
else:
    DATABASES["default"]["ENGINE"] = "config.postgresql"
    # Tries to reconnect grow further apart until this timeout, and then the next request's begin.
    _POOL = {"min_size": 1, "max_size": 10, "reconnect_timeout": 15}
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = _POOL

# Jobs

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
# A worker waits for Redis for as long as it takes. A request never does: the sweep sends again.
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"max_retries": 0, "socket_connect_timeout": 1, "socket_timeout": 5}
    if REDIS_URL
    else {"polling_interval": 0.1}
)
# Celery would close the whole pool after each task. `config/celery.py` hands the connection back.
CELERY_DB_REUSE_MAX = 10_000
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "campaigns.tasks.sweep", "schedule": 15.0},
    "clear": {"task": "scenarios.tasks.clear_expired", "schedule": 3600.0},
    "back up": {"task": "config.tasks.back_up_if_due", "schedule": 300.0},
    "clear pictures": {"task": "campaigns.tasks.clear_unused_pictures", "schedule": 3600.0},
    "clear notices": {"task": "campaigns.tasks.clear_old_notices", "schedule": 3600.0},
}

# Notices

EMAIL_URL = env.address("EMAIL_URL")
EMAIL_TIMEOUT = 10
WEBHOOK_ORIGINS = [origin.rstrip("/") for origin in env.listed("WEBHOOK_ORIGINS")]

if (SITE_URL or EMAIL_URL) and not SITE_URL.startswith(("http://", "https://")):
    raise ImproperlyConfigured(
        "Links in mail and chat need SITE_URL to be the site's address, with its https://."
    )
if EMAIL_URL:
    _MAIL = environ.Env.email_url_config(EMAIL_URL)
    vars().update(_MAIL)
    if _MAIL["EMAIL_BACKEND"] == environ.Env.EMAIL_SCHEMES["smtp"]:
        EMAIL_BACKEND = "web.tls.EmailBackend"
    DEFAULT_FROM_EMAIL = env.text("EMAIL_FROM") or f"aftermath@{urlsplit(SITE_URL).hostname}"

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "accounts.passwords.RevokesTokens"},
]
SIGN_UP = env.text("SIGN_UP") or "open"
if SIGN_UP not in ("open", "invited", "closed"):
    raise ImproperlyConfigured("SIGN_UP must be open, invited or closed.")
ACCOUNT_ADAPTER = "config.visitors.SignUpAdapter"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_RATE_LIMITS = False  # accounts/limits.py has them.
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
ACCOUNT_UNIQUE_EMAIL = False  # A parent may get the mail of a child who plays too.
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

DISCORD_CLIENT_ID, _DISCORD_SECRET = (
    env.text("DISCORD_CLIENT_ID"),
    env.text("DISCORD_CLIENT_SECRET"),
)
if bool(DISCORD_CLIENT_ID) != bool(_DISCORD_SECRET):
    raise ImproperlyConfigured("Set both DISCORD_CLIENT_ID and DISCORD_CLIENT_SECRET, or neither.")
INSTALLED_APPS += ["allauth.socialaccount.providers.discord"] * bool(DISCORD_CLIENT_ID)
SOCIALACCOUNT_ADAPTER = "config.visitors.DiscordAdapter"
SOCIALACCOUNT_PROVIDERS = {
    "discord": {
        "APP": {"client_id": DISCORD_CLIENT_ID, "secret": _DISCORD_SECRET},
        "SCOPE": ["identify"],
    }
}

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "campaigns.templatetags.aftermath",
                "campaigns.templatetags.cards",
                "campaigns.templatetags.keeping",
                "web.controls",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "config.visitors.ways_in",
                "config.owner.views.trouble",
            ],
        },
    }
]
# Each process keeps its own fragments. The timeout is for what they show that goes by the clock.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": 60,
        "OPTIONS": {"MAX_ENTRIES": 150},
    }
}
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2500

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "config.assets.VersionedStorage"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_ROOT = ASSETS / "static" / "root"
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}
WHITENOISE_MAX_AGE = 30 * 24 * 60 * 60

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF, *["https://discord.com"] * bool(DISCORD_CLIENT_ID)],
        "frame-ancestors": [NONE],
    }
}

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["campaigns.core.api.parsing.ObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "campaigns.core.api.schema.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "campaigns.core.api.errors.handle",
    "NUM_PROXIES": PROXIES,
    "DEFAULT_THROTTLE_CLASSES": ["web.rates.VisitorThrottle"],
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Aftermath API",
    "DESCRIPTION": "Whatever a player or an arbitrator can do. Make a token on your account page.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": [],  # Enums stay inline: several are called `status`.
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "defaultModelsExpandDepth": 0},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # They would log each webhook's address, which is a secret.
        **{name: {"level": "WARNING"} for name in ("httpx", "httpcore")},
    },
}
