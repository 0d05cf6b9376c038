import time


def timed(job):
    """In milliseconds."""
    started = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - started)
