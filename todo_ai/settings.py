"""Django's settings, derived from the checked configuration."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from reminders.core import limits
from todo_ai import config, logs

CONFIG = config.load(os.environ)
PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates inside the package; a checkout has them beside it.
TEMPLATE_ROOT = (PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent) / "templates"

DEBUG = False
SECRET_KEY = CONFIG.secret_key
DATABASES = {"default": CONFIG.database}
REDIS_URL = CONFIG.redis_url
ALLOWED_NETWORKS = CONFIG.allowed_networks
REQUESTS_A_MINUTE = CONFIG.requests_a_minute
MODEL = CONFIG.model
TOOL_MODULES = CONFIG.tool_modules
TOOL_ORIGINS = CONFIG.tool_origins
TOOL_SECRETS = CONFIG.tool_secrets

MAIL_IS_SET_UP = CONFIG.mail is not None
EMAIL_TIMEOUT = 30
if CONFIG.mail:
    EMAIL_HOST, EMAIL_PORT = CONFIG.mail.host, CONFIG.mail.port
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = CONFIG.mail.user, CONFIG.mail.password
    EMAIL_USE_TLS, EMAIL_USE_SSL = CONFIG.mail.starttls, CONFIG.mail.implicit_tls
    DEFAULT_FROM_EMAIL = CONFIG.mail.sender

# Links are made from this, never from a request. `serve` notes its address for other commands.
LAST_ADDRESS_FILE = CONFIG.data_dir / "last-address"
BASE_URL = CONFIG.base_url or (
    LAST_ADDRESS_FILE.read_text() if LAST_ADDRESS_FILE.exists() else "http://127.0.0.1:8000"
)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if CONFIG.base_url:
    _host = urlsplit(CONFIG.base_url).hostname or ""
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [CONFIG.base_url]
if BASE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SILENCED_SYSTEM_CHECKS = [
        "security.W005",  # HSTS for subdomains and
        "security.W021",  # preloading it would bind hosts that are not ours.
        "security.W008",  # The proxy redirects to HTTPS; health checks come here without it.
    ]

INSTALLED_APPS = [
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "reminders",
    "tools",
    "todo_ai.assistant",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "todo_ai.web.middleware.trace_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "todo_ai.web.middleware.speak_their_language",
    "todo_ai.web.middleware.protect_pages",
    "todo_ai.rate_limit.limit_browsers",
]
ROOT_URLCONF = "todo_ai.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.BODY_BYTES
# A redirect would turn a POST into a GET and lose the write without an error.
APPEND_SLASH = False

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [TEMPLATE_ROOT],
        "OPTIONS": {
            "environment": "todo_ai.web.templating.environment",
            "context_processors": ["todo_ai.web.templating.csrf_once"],
        },
    },
    # Only for the frame and the tables of Django's admin.
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_ROOT / "admin" / "django"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [PACKAGE / "static"]
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "reminders.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["todo_ai.sessions.People"]
SESSION_ENGINE = "todo_ai.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600
CSRF_FAILURE_VIEW = "todo_ai.web.problems.stale_form"

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [PACKAGE / "locale"]

REST_FRAMEWORK = {
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Todo AI",
    "DESCRIPTION": "Send `Authorization: Bearer TOKEN`. Make a token in Settings.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "POSTPROCESSING_HOOKS": [],
}

LOGGING_CONFIG = None
logs.configure(CONFIG.log_level)
