"""A real server, with real sockets."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.servers import Server, eventually, heard


def test_a_socket_gets_every_panel_and_then_only_what_changes(seats):
    with seats["Ada"].socket() as socket:
        assert "panel-briefing" in socket.recv(30)
        seats["Control"].do("announcement.send", to="public", text="Doors open")
        assert "panel-briefing" not in heard(socket, "Doors open")


def test_a_socket_needs_a_seat_and_our_own_origin(seats):
    ada = seats["Ada"]
    with pytest.raises(InvalidStatus, match="403"):
        ada.socket(origin="http://elsewhere.test")
    ada.headers = {"Authorization": "Bearer nonsense"}
    with pytest.raises(InvalidStatus, match="403"):
        ada.socket()


def test_reissuing_a_seat_closes_its_socket(seats):
    with seats["Ada"].socket() as socket:
        socket.recv(30)
        seats["Control"].do("seat.reissue", seat=seats["Ada"].id)
        with pytest.raises(ConnectionClosed, match="4401"):
            heard(socket, "never")


def test_control_sees_who_is_connected(seats):
    def connected():
        return seats["Control"].state["panels"]["attendance"]["connected"]

    with seats["Ada"].socket(), seats["Ben"].socket():
        assert eventually(lambda: connected() == 2)
    assert eventually(lambda: connected() == 0)


def test_the_bell_rings_with_nobody_tapping(seats):
    with seats["Ada"].socket() as socket:
        seats["Control"].do("clock.start")
        seats["Control"].do("clock.extend", seconds=-899)
        assert heard(socket, 'data-phase="1 action"')


def spend_the_last_credits_at_once(seats):
    def pay(name):
        return seats[name].post("credits.pay", to=seats["Ada"].purse, amount=30).status_code

    with ThreadPoolExecutor(12) as pool:
        return sorted(pool.map(pay, ["Ceo", "Security", "Research"] * 4))


def test_of_teammates_spending_the_last_credits_one_succeeds(seats):
    assert spend_the_last_credits_at_once(seats) == [200] + [409] * 11
    assert seats["Ada"].number("credits") == 35


def test_retries_that_race_count_once(seats):
    def pay(_):
        return seats["Ceo"].post("credits.pay", "tap", to=seats["Ada"].purse, amount=1).text

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(pay, range(8)))) == 1
    assert seats["Ada"].number("credits") == 6


def test_an_oversized_request_is_refused(seats):
    answer = seats["Control"].post("announcement.send", to="public", text="x" * 100_000)
    assert (answer.status_code, answer.json()) == (
        413,
        {"detail": "A request may be at most 64 KB."},
    )


def killed_while_paying(process, control, payee):
    """Kill it in the middle of 24 payments, and send those unanswered again, as a phone does."""
    before, pay = payee.number("credits"), {"holder": payee.purse, "tracker": "credits"}

    def tap(n, fatal=10):
        if n == fatal:
            process.kill()
        try:
            return control.do(
                "tracker.adjust", key=f"{process.pid}-{n}", **pay, delta=1, reason="So"
            )
        except httpx.TransportError:
            return None

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(tap, range(24)))
    process.wait()
    if process is control.server.process:
        control.server.start()
    assert payee.number("credits") >= before + sum(map(bool, answers))
    again = [tap(n, fatal=None) for n in range(24)]
    assert all(first in (None, second) for first, second in zip(answers, again, strict=True))
    assert payee.number("credits") == before + 24


def test_what_was_acknowledged_survives_a_kill_and_upkeep_still_happens_once(tmp_path, small_pack):
    server = Server(tmp_path).migrated()
    seats = server.new_game("--pack", small_pack)
    control, ceo = seats["Control"], seats["Ceo"]
    with server:
        control.do("clock.start")
        control.advance()
        control.advance()
        control.do("upkeep.commit", turn=1)
        paid = ceo.do("credits.pay", key="tap", to=seats["Ada"].purse, amount=4)
        killed_while_paying(server.process, control, seats["Ben"])

        assert ceo.do("credits.pay", key="tap", to=seats["Ada"].purse, amount=4) == paid
        assert control.post("upkeep.commit", turn=1).status_code == 409
        control.advance()
        assert ceo.number("credits") == 30 + 9 - 4
        assert server.run("audit").returncode == 0
