import time


def now() -> int:
    """Real time in milliseconds. Rules use game time instead, which stops with a pause."""
    return time.time_ns() // 1_000_000
