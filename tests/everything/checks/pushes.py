from contextlib import contextmanager


def pushes_match_a_fresh_page(sockets):
    @contextmanager
    def check(game, tap):
        yield
        sockets.push()
        if tap.featured:
            assert sockets.stale() == [], tap.name

    return check
