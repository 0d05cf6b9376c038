"""What the app talks to: its database, Redis, Celery, Discord and the log."""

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
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"max_size": 20, "timeout": 15}
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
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
CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA / "beat-schedule")
CELERY_BEAT_SCHEDULE = {
    "deadlines": {"task": "megagame.act_on_due", "schedule": 1, "options": {"expires": 5}},
    "pulse": {"task": "megagame.pulse", "schedule": 3, "options": {"expires": 5}},
}

DISCORD_API = "https://discord.com/api/v10"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Every refusal is a 4xx, and a warning would print the path of a mistyped private link.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
