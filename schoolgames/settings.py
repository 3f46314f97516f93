"""The one settings file. docs/running.md lists the environment variables that feed it."""

import gc
import math
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from schoolgames.common import data_folder, mail_server, service_urls, write_ahead_log

env = environ.Env()
PACKAGE_DIR = Path(__file__).resolve().parent

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's sums are tiny, and threads slow them
gc.set_threshold(3000, 10, 20)  # replaying games makes many objects, and hardly any cycles


def _number(name: str, default: float) -> float:
    with suppress(ValueError):
        if 0 <= (value := float(env.str(name, default="") or default)) < 1e9:
            return value
    raise ImproperlyConfigured(f"{name} must be a number, 0 or more.")


def _every(seconds: float, task: str) -> dict[str, Any]:
    """Runs expire after about one period, so they cannot pile up behind a long job."""
    return {"task": task, "schedule": seconds, "options": {"expires": math.ceil(seconds)}}


# The installation

DEMO = env.bool("SCHOOLGAMES_DEMO", default=False)
_chosen_folder = env.str("SCHOOLGAMES_DATA_DIR", default="")
_folder = _chosen_folder or data_folder.usual_place()
DATA_DIR = Path(_folder).expanduser().absolute()
PUBLIC_URL = service_urls.from_environment("SCHOOLGAMES_PUBLIC_URL", "https", "http").rstrip("/")
RELOADING = env.bool("SCHOOLGAMES_RELOAD", default=False)  # set by runserver
BOT_PACE = _number("SCHOOLGAMES_BOT_PACE", 1)
if DEMO:  # simulated pupils must never reach a real school's database
    DATA_DIR /= "demo"
    DATABASE_URL = REDIS_URL = EMAIL_URL = ""
else:
    DATABASE_URL = service_urls.from_environment("DATABASE_URL", "postgresql", "postgres")
    REDIS_URL = service_urls.redis_url()
    EMAIL_URL = service_urls.from_environment("EMAIL_URL", *mail_server.PORTS)

if PUBLIC_URL and not re.fullmatch(r"\w+://[^/?#@\s]+", PUBLIC_URL):
    raise ImproperlyConfigured("SCHOOLGAMES_PUBLIC_URL must be a host's address, without a path.")
if EMAIL_URL and not PUBLIC_URL:  # a link must not be built from what a request claims
    raise ImproperlyConfigured("EMAIL_URL needs SCHOOLGAMES_PUBLIC_URL, for the links in mails.")

# Lazy, so that commands that need no data create none.
SECRET_KEY = env.str("SCHOOLGAMES_SECRET_KEY", default="")
KEY_FROM_ENVIRONMENT = bool(SECRET_KEY) and not DEMO
if not KEY_FROM_ENVIRONMENT:
    SECRET_KEY = lazy(data_folder.secret_key, str)(DATA_DIR)
DEBUG = False

# Django

INSTALLED_APPS = [
    "schoolgames",
    "accounts",
    "games",
    "games.catalogue.multiples",
    "games.catalogue.tens",
    "games.catalogue.rounds",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.forms",
    "django_htmx",
    "rest_framework",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "schoolgames.operations.server.firewall.NoteOtherDevices",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    # On a shared device, Back must not show the last person's page.
    "django.views.decorators.cache.never_cache",
    "csp.middleware.CSPMiddleware",
    "schoolgames.operations.server.encryption.EncryptedForStaff",
    "schoolgames.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.teacher.curtain.CurtainMiddleware",
]
ROOT_URLCONF = "schoolgames.urls"
ASGI_APPLICATION = "schoolgames.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel carries the templates inside the package; a checkout has them beside it.
_packaged_templates = PACKAGE_DIR / "templates"
TEMPLATE_DIR = (
    _packaged_templates if _packaged_templates.is_dir() else PACKAGE_DIR.parent / "templates"
)
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "schoolgames.templatetags.pictures",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "schoolgames.pages.installation",
            ],
        },
    },
]

FORM_RENDERER = "schoolgames.common.forms.Renderer"

STATIC_URL = "/static/"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nl", "Nederlands"), ("cs", "Čeština")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
FORMAT_MODULE_PATH = "schoolgames.formats"
TIME_ZONE = "UTC"
USE_TZ = True

# Storage and messaging

DATABASES: dict[str, dict[str, Any]]
if DATABASE_URL:
    DATABASES = {"default": env.db_url_config(DATABASE_URL)}
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    DATABASES["default"]["OPTIONS"] = {
        "application_name": "schoolgames",
        "connect_timeout": 5,
        "prepare_threshold": 0,  # only a move's statements are; see games/play/storage.py
        "tcp_user_timeout": 15_000,  # or a database that vanishes is waited for for minutes
        **DATABASES["default"].get("OPTIONS", {}),
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "schoolgames.sqlite3",
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # fullfsync: on macOS a plain fsync leaves a commit in the drive's cache.
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                f" PRAGMA fullfsync=ON; PRAGMA secure_delete=ON; {write_ahead_log.PRAGMAS}",
            },
        }
    }
DATABASES["default"]["CONN_MAX_AGE"] = None  # see common/threads.py

CHANNEL_LAYERS: dict[str, dict[str, Any]]
if REDIS_URL:
    # Pub/sub, because the core layer's sockets time out when idle and go deaf after a restart.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": "schoolgames"},
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "schoolgames.common.local_layer.LocalLayer"}}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_timeout": 10, "socket_connect_timeout": 5} if REDIS_URL else {"polling_interval": 0.5}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "schoolgames"
CELERY_DB_REUSE_MAX = 1000  # connecting costs more than a sweep
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_IMPORTS = ["games.tasks", "schoolgames.tasks"]
CELERY_BEAT_SCHEDULER = "schoolgames.operations.server.beat:" + ("OneBeat" if REDIS_URL else "Beat")
CELERY_BEAT_SCHEDULE = {
    "sweep": _every(1.5, "games.tasks.sweep"),
    "tidy": _every(60, "games.tasks.tidy"),
    "families": _every(30, "games.tasks.mail_families"),
    "staff": _every(5, "games.tasks.mail_staff"),
    "homework": _every(60, "games.tasks.tend_homework"),
    "backups": _every(60, "schoolgames.tasks.tend_backups"),
    "data": _every(600, "schoolgames.tasks.check_data"),
    # Every half hour, since beat counts from its start and a laptop is on for one lesson.
    "purge": _every(1800, "games.tasks.purge"),
}

SENDS_MAIL = bool(EMAIL_URL)
MAILERS: dict[str, dict[str, Any]] = {}
if SENDS_MAIL:
    _sender = env.str("SCHOOLGAMES_MAIL_FROM", default="")
    vars().update(mail_server.settings_for(EMAIL_URL, sender=_sender, public_url=PUBLIC_URL))

# Security

AUTH_USER_MODEL = "accounts.Staff"
LOGIN_URL = "accounts:sign_in"
PUPIL_HOME_URL = "pupil:home"
AUTH_PASSWORD_VALIDATORS: list[dict[str, Any]] = [
    {"NAME": "accounts.staff.credentials.MinimumLength", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

# On a school network tablets use whatever name or address reaches the machine.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "", "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
HTTPS = PUBLIC_URL.startswith("https://")

# Cookies ignore the port, so the demo needs names of its own.
_cookie = "schoolgames_demo" if DEMO else "schoolgames"
SESSION_COOKIE_NAME = f"{_cookie}_staff"
DEVICE_COOKIE_NAME = f"{_cookie}_device"
FAMILY_COOKIE_NAME = f"{_cookie}_family"
USE_COOKIE_NAME = f"{_cookie}_use"
ONWARD_COOKIE_NAME = f"{_cookie}_onward"
CHILD_CAME_COOKIE_NAME = f"{_cookie}_child_came"
CSRF_COOKIE_NAME = f"{_cookie}_csrf"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SESSION_COOKIE_AGE = 12 * 3600  # a school day
OWN_DEVICE_SESSION_AGE = 14 * 24 * 3600
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "schoolgames.pages.stale_form"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"  # they hold names
if HTTPS:  # uvicorn takes the scheme from X-Forwarded-Proto, of a proxy that it trusts
    SECURE_SSL_REDIRECT, SECURE_SSL_HOST = True, urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS, SECURE_HSTS_INCLUDE_SUBDOMAINS = 365 * 24 * 3600, True
    # Browsers' preload list is hard to leave, so joining it is for the domain's owner to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
else:  # browsers log an error for this header on plain HTTP
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
# In memory only: a class list may hold birth dates, and must not touch the disk.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
FILE_UPLOAD_MAX_MEMORY_SIZE = 17 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 12_000  # a whole school's list has a choice for each row
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.api.base.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["games.api.base.IsStaff"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["games.api.parsers.JsonParser"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "games.api.base.Pages",
    "DEFAULT_THROTTLE_CLASSES": ["rest_framework.throttling.UserRateThrottle"],
    "DEFAULT_THROTTLE_RATES": {"user": f"{_number('SCHOOLGAMES_API_RATE', 600):.0f}/minute"},
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "games.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "schoolgames",
    "VERSION": "1",
    "DESCRIPTION": "What a teacher may do on the pages, for programs. Make a token under Settings.",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["games.api.errors.describe"],
    "SERVE_INCLUDE_SCHEMA": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "schoolgames.common.logs.Formatter"}},
    "filters": {
        "no_repeats": {"()": "schoolgames.common.logs.NoRepeats"},
        # At Ctrl-C an idle browser never answers TLS's goodbye, which uvicorn calls an error.
        "work_was_lost": {
            "()": "django.utils.log.CallbackFilter",
            "callback": lambda record: not record.getMessage().startswith("Cancel 0 running"),
        },
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "plain",
            "filters": ["no_repeats"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        **{name: {"level": "INFO"} for name in ("accounts", "games", "schoolgames")},
        "uvicorn.error": {"filters": ["work_was_lost"]},
        # A refused request is the visitor's mistake, and a class makes many.
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # pages.py says it better
    },
}
