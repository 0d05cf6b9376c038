import json
import uuid

import pytest
from django.core.management import call_command
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from megagame.core.kit.registry import system_named

COMMANDS = system_named("running-hot").commands


def post(client, name, body, key=None, query="", **headers):
    return client.post(
        f"/api/v1/commands/{name}/{query}",
        body if isinstance(body, str | bytes) else json.dumps(body),
        "application/json",
        headers={"Idempotency-Key": uuid.uuid4().hex if key is None else key, **headers},
    )


@pytest.fixture
def payment(game):
    return {"to": game.ben.purse.pk, "amount": 2}


def test_each_kind_of_failure_has_its_status_and_a_sentence(game, payment):
    answers = [
        post(game.ada.api(), "credits.pay", payment | {"amount": "lots"}),
        post(Client(), "credits.pay", payment),
        post(game.ada.api(), "clock.start", {}),
        post(game.ada.api(), "credits.pray", payment),
        post(game.ada.api(), "credits.pay", payment | {"amount": 6}),
    ]
    assert [answer.status_code for answer in answers] == [400, 401, 403, 404, 409]
    assert all(answer.json()["detail"].endswith(".") for answer in answers)
    assert game.log.count() == 1


def test_a_retry_counts_once(game, payment):
    first, again = (post(game.ada.api(), "credits.pay", payment, "tap").json() for _ in range(2))
    assert first == again == {"entry": game.log[0].pk}
    assert game.ada["credits"] == 3


def test_a_key_belongs_to_one_seat_and_one_request(game, payment):
    post(game.ada.api(), "credits.pay", payment, "tap")
    assert post(game.ada.api(), "credits.pay", payment | {"amount": 1}, "tap").status_code == 409
    assert post(game.cy.api(), "credits.pay", payment, "tap").status_code == 200
    assert post(game.cy.api(), "credits.pay", payment, "").status_code == 400


def test_a_refused_tap_that_arrives_again_late_is_still_refused(game, payment):
    payment["amount"] = 9
    post(game.ada.api(), "credits.pay", payment, "tap")
    game.adjust(game.ada, "credits", 10)
    assert post(game.ada.api(), "credits.pay", payment, "tap").status_code == 409


def test_a_browsers_commands_and_forms_need_the_csrf_token(game, payment):
    browser = game.ada.browser(enforce_csrf_checks=True)
    browser.get(game.ada.url)
    assert post(browser, "credits.pay", payment).status_code == 403
    assert browser.post(f"{game.ada.url}leave/").status_code == 403

    token = {"X-CSRFToken": browser.cookies["megagame_csrf"].value}
    assert (
        post(browser, "credits.pay", payment, Origin="http://other.test", **token).status_code
        == 403
    )
    assert post(browser, "credits.pay", payment, **token).status_code == 200


@pytest.mark.parametrize(
    "body",
    [
        *("{", "null", "[]", '"text"', b"\xff\xfe", "[" * 50_000, '{"amount": NaN}'),
        *('{"amount": 1e999}', '{"amount": ' + "9" * 5000 + "}", '{"to": {"a": 1}}'),
        *({"amount": n} for n in (0, -1, 1.5, 10**30, True, None, [1])),
        *({"note": text} for text in ("x" * 81, "nul\0", "\ud800")),
        *({"to": to} for to in ("", "nobody", "\0", "\ud800", 7)),
        {"colour": "red"},
    ],
    ids=lambda body: ascii(body)[:30],
)
def test_junk_gets_a_400_and_changes_nothing(game, payment, body):
    answer = post(game.ada.api(), "credits.pay", payment | body if isinstance(body, dict) else body)
    assert (answer.status_code, game.log.count()) == (400, 1)
    assert answer.json()["detail"]


JUNK = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)
@given(st.data())
def test_no_command_answers_junk_with_a_500(game, data):
    name = data.draw(st.sampled_from(sorted(COMMANDS.keys() - {"seat.reissue"})))
    fields = dict.fromkeys(COMMANDS[name].fields, JUNK | st.lists(JUNK, max_size=2))
    player = data.draw(st.sampled_from([game.control, game.ada, game.security, game.research]))
    body = data.draw(st.fixed_dictionaries({}, optional=fields))
    assert post(player.api(), name, body).status_code in (200, 400, 403, 409)


@pytest.mark.parametrize(
    "junk", ["", "%00", "9" * 900, "%ED%A0%80", "²", "<b>"], ids=lambda junk: ascii(junk)[:12]
)
def test_no_lookup_answers_junk_with_a_500(game, junk):
    names = "facility kind order run holder tracker text team turn before technology item story"
    names += " card request a b"
    query = "&".join(f"{name}={junk}" for name in names.split())
    for player in (game.control, game.ceo, game.security, game.research, game.ada):
        for panel in game.system.page_for(player.seat.role).lookups:
            assert (
                player.browser().get(f"{player.url}lookup/{panel.name}/?{query}").status_code == 200
            )


def test_a_script_can_play_from_the_list_of_commands(game):
    listed = {each["name"]: each for each in game.security.api().get("/api/v1/commands/").json()}
    assert "clock.start" not in listed
    assert "run.boost" not in listed

    fields = {f["name"]: f["choices"][0]["value"] for f in listed["facility.install"]["fields"]}
    assert post(game.security.api(), "facility.install", fields).status_code == 200


def test_the_schema_is_valid_and_has_every_command_with_its_fields(db, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    schema = Client().get("/api/v1/schema/").json()
    for name, command in COMMANDS.items():
        operation = schema["paths"][f"/api/v1/commands/{name}/"]["post"]
        assert operation["description"]
        if command.fields:
            shape = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"]
            fields = schema["components"]["schemas"][shape.rpartition("/")[2]]["properties"]
            assert fields.keys() == command.fields.keys()


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
