"""What the app talks to: its database, Redis, Celery, Discord, mail and the log."""

import os

from megagame.settings.folders import DATA, env

PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    # Each thread has a cache of its own, and the system caches the file anyway.
    "cache_size=-256",
    # Before 3.50.2, rolling back a savepoint whose pages had spilled from the cache left frames
    # with no checksum in the log. After a crash, everything committed behind them was lost.
    "cache_spill=OFF",
)

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
    # Each of a process's few threads keeps a connection, and replaces it as soon as it is dead.
    # psycopg's pool would wait 1, 2, 4 and 8 seconds over its dead ones after a restart.
    DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA / "megagame.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction fails, rather than waits, when it meets another writer.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # A game uses more kinds of query than the usual 128.
                "cached_statements": 256,
                "init_command": ";".join(f"PRAGMA {each}" for each in PRAGMAS),
            },
        }
    }

REDIS_URL = env.str("REDIS_URL", "")
CHANNEL_LAYERS = {
    "default": {
        # Unlike the plain Redis layer, this one outlives a Redis restart.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    if REDIS_URL
    else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
}
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 2, "socket_connect_timeout": 2}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_CONSUMER = "megagame.worker:Consumer"
# Celery otherwise closes the database's connection round every task.
CELERY_DB_REUSE_MAX = 100_000
CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA / "beat-schedule")
CELERY_BEAT_SCHEDULE = {
    "deadlines": {"task": "megagame.act_on_due", "schedule": 1, "options": {"expires": 5}},
    "pulse": {"task": "megagame.pulse", "schedule": 3, "options": {"expires": 5}},
}

DISCORD_API = env.str("MEGAGAME_DISCORD_API", "https://discord.com/api/v10")

# With no host, Control is offered a mail-merge sheet instead.
EMAIL_HOST = env.str("EMAIL_HOST", "")
_relay_is_here = EMAIL_HOST in ("localhost", "127.0.0.1", "::1")
EMAIL_PORT = int(env.str("EMAIL_PORT", "") or (25 if _relay_is_here else 587))
EMAIL_USE_SSL = env.bool("EMAIL_USE_SSL", EMAIL_PORT == 465)
EMAIL_USE_TLS = env.bool("EMAIL_USE_TLS", not (EMAIL_USE_SSL or _relay_is_here))
EMAIL_HOST_USER = env.str("EMAIL_HOST_USER", "")
# Not `env`, which takes a value that starts with "$" for the name of another variable.
EMAIL_HOST_PASSWORD = os.environ.get("EMAIL_HOST_PASSWORD", "")
EMAIL_TIMEOUT = 30
DEFAULT_FROM_EMAIL = env.str("DEFAULT_FROM_EMAIL", "") or (
    EMAIL_HOST_USER if "@" in EMAIL_HOST_USER else "megagame@localhost"
)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Every refusal is a 4xx, and a warning would print the path of a mistyped private link.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
