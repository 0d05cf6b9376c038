import time

# Whether this is a web process, whose heartbeat tells an outage from the time merely passing.
watched = False


def now() -> int:
    """Real time in milliseconds. Rules use game time instead, which stops with a pause."""
    return time.time_ns() // 1_000_000
