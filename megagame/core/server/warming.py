"""What a web process does once, so that no player's tap has to."""

import gc
import sys


def settle() -> None:
    # Or each full collection would stop to walk all that has been imported.
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000, 10, 30)
    # A command gives up Python's lock at each query, and would wait 5 ms for it behind a drawing.
    sys.setswitchinterval(0.0005)
