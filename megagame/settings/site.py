"""The apps, the pages and who may reach them."""

from urllib.parse import urlsplit

from megagame.settings.folders import ASSETS, env

RULE_SYSTEMS = {
    "running-hot": "megagame.systems.running_hot.system.RUNNING_HOT",
    "verge": "megagame.systems.verge.system.VERGE",
    "custom": "megagame.systems.custom.system.CUSTOM",
    "fan-council": "megagame.systems.fan_council.system.FAN_COUNCIL",
    "metrorunner": "megagame.systems.metrorunner.system.METRORUNNER",
}

DEBUG = False
ROOT_URLCONF = "megagame.urls"
ASGI_APPLICATION = "megagame.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

# A hall laptop has whatever address the router gave it today.
PUBLIC_URL = env.str("MEGAGAME_URL", "").rstrip("/")
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "localhost", "127.0.0.1"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https:")
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    # A day: long enough for a game, and too short for a browser's preload list to accept.
    SECURE_HSTS_SECONDS = 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SESSION_ENGINE = "megagame.core.access.sessions"
SESSION_COOKIE_NAME = "megagame_session"
CSRF_COOKIE_NAME = "megagame_csrf"
# Browsers ignore this header over plain HTTP, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
# For a form with a briefing in it. Without an upload's ticket, `gates` allows far less.
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 5000
FIXTURE_DIRS = [ASSETS / "fixtures"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_cotton.apps.SimpleAppConfig",  # the default one would replace our loader
    "drf_spectacular",
    "rest_framework",
    "megagame.decks",
    "megagame.core",
    "megagame.parts",
    "council",
    "facilities",
    "research",
    "runs",
    "megagame.systems.running_hot",
    "megagame.systems.verge",
    "megagame.systems.custom",
    "megagame.systems.fan_council",
    "megagame.systems.metrorunner",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "megagame.core.access.guards.PrivatePages",
    "megagame.core.access.arrivals.watch",
    "megagame.core.access.privacy.Cookies",
    "megagame.core.access.privacy.gate",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "builtins": [
                "django_cotton.templatetags.cotton",
                "django.templatetags.cache",
                "megagame.core.kit.tags",
            ],
            "loaders": [
                ("django.template.loaders.cached.Loader", ["megagame.core.web.loader.Loader"])
            ],
        },
    }
]

_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    # How fast each seat is tapping.
    "default": {"BACKEND": _IN_MEMORY, "OPTIONS": {"MAX_ENTRIES": 2000}},
    # Pieces of panels, each keyed on all the data that it draws.
    "template_fragments": {
        "BACKEND": _IN_MEMORY,
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 2000},
    },
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
WHITENOISE_USE_FINDERS = True

LOGIN_URL = "organiser-sign-in"
LOGIN_REDIRECT_URL = "organiser"
LOGOUT_REDIRECT_URL = "home"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{check}Validator"}
    for check in ("MinimumLength", "CommonPassword")
]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "megagame.core.api.auth.SeatToken",
        "megagame.core.api.auth.SeatSession",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["megagame.core.api.auth.HasSeat"],
    "DEFAULT_PARSER_CLASSES": ["megagame.core.api.parser.ShallowJSON"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "megagame.core.api.errors.answer",
}
SPECTACULAR_SETTINGS = {"TITLE": "megagame", "VERSION": "1", "SERVE_AUTHENTICATION": []}
