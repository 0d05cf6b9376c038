import threading
import time


def timed(job):
    """In milliseconds."""
    started = time.perf_counter()
    job()
    return 1000 * (time.perf_counter() - started)


def beside(control, do):
    """Also the longest that a tap of that Control's takes meanwhile."""
    taps, done = [], threading.Event()

    def keep_tapping():
        while not done.wait(0.05):
            taps.append(timed(lambda: control.do("announcement.send", to="public", text="Tap")))

    (thread := threading.Thread(target=keep_tapping)).start()
    result = do()
    done.set()
    thread.join()
    return result, max(taps)
