import time

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client

from forcesheet.accounts.links import first_account_path, reset_path
from forcesheet.accounts.models import User
from tests.servers import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return User.objects.create_user("Änn", password=PASSWORD)


def submit(client, path, name, password=PASSWORD, **request):
    return client.post(path, {"username": name, "password": password}, **request)


@pytest.mark.parametrize("typed", ["Änn", "äNN", " änn ", "A\u0308nn"])
def test_a_name_matches_however_a_phone_types_it(client, ann, typed):
    submit(client, "/account/login", typed)
    assert get_user(client) == ann
    assert client.cookies["forcesheet_session"]["max-age"] == 365 * 24 * 3600


@pytest.mark.parametrize("name", ["Änn", "Nobody"])
def test_a_wrong_name_and_a_wrong_password_read_the_same(client, ann, name):
    assert "do not match" in submit(client, "/account/login", name, "wrong").text
    assert get_user(client).is_anonymous


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/account/", "/account/"), ("//example.org", "/"), ("https://example.org", "/"), ("x", "/")],
)
def test_signing_in_goes_on_only_to_our_own_pages(client, ann, wanted, reached):
    assert submit(client, f"/account/login?next={wanted}", "änn").url == reached


def test_guessing_a_password_is_stopped_without_locking_out_the_table(client, ann):
    User.objects.create_user("Bob", password=PASSWORD)
    statuses = [submit(client, "/account/login", "änn", "wrong").status_code for _ in range(60)]
    assert statuses == [200] * 10 + [429] * 50
    assert "Try again in 15 minutes" in submit(client, "/account/login", "ÄNN").text
    assert submit(Client(), "/account/login", "Bob").status_code == 302
    assert submit(Client(), "/account/login", "Änn", REMOTE_ADDR="192.0.2.1").status_code == 302


def test_guessing_across_names_or_across_addresses_is_stopped_too(client):
    names = [submit(client, "/account/login", f"name{n}").status_code for n in range(51)]
    addresses = [
        submit(client, "/account/login", "Änn", REMOTE_ADDR=f"192.0.2.{n}").status_code
        for n in range(101)
    ]
    assert (names, addresses) == ([200] * 50 + [429], [200] * 100 + [429])


def test_signing_in_rightly_is_never_limited(ann):
    assert {submit(Client(), "/account/login", "Änn").status_code for _ in range(15)} == {302}


def test_the_first_account_link_works_once(client):
    call_command("token", "bot")
    link = first_account_path()
    assert submit(client, link + "x", "Eve").status_code == 404
    submit(client, link, "Mara Jade")
    assert get_user(client).username == "Mara Jade"
    assert submit(Client(), link, "Eve").status_code == 404
    assert User.objects.named("Eve") is None


def test_the_first_account_link_expires(client, monkeypatch):
    link, later = first_account_path(), time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.get(link).status_code == 404


def test_sign_up_is_closed_until_the_host_opens_it(client, settings):
    assert submit(client, "/account/signup", "Eve").status_code == 403
    settings.FORCESHEET_OPEN_SIGNUP = True
    assert "/account/signup" in client.get("/account/login").text
    submit(client, "/account/signup", "Eve")
    assert get_user(client).username == "Eve"


@pytest.mark.parametrize(
    ("name", "password", "reason"),
    [
        ("äNN", PASSWORD, "has that name already"),
        ("<script>", PASSWORD, "Start with a letter"),
        ("x" * 41, PASSWORD, "at most 40"),
        ("Bob", "short", "at least 8"),
        ("Bob", "starwars", "too common"),
        ("Bob", "x" * 201, "at most 200"),
    ],
)
def test_a_refused_sign_up_says_why(client, settings, ann, name, password, reason):
    settings.FORCESHEET_OPEN_SIGNUP = True
    page = submit(client, "/account/signup", name, password).text
    assert reason in page
    assert "<script>" not in page
    assert User.objects.count() == 1


def test_sign_ups_from_one_address_are_limited(settings):
    settings.FORCESHEET_OPEN_SIGNUP = True
    statuses = [submit(Client(), "/account/signup", f"clone{n}").status_code for n in range(61)]
    assert statuses == [302] * 60 + [429]


def test_a_reset_link_sets_the_password_once_and_ends_other_sessions(client, ann, capsys):
    lost_phone = Client()
    lost_phone.force_login(ann)
    call_command("reset_link", "änn")
    link = capsys.readouterr().out.strip()
    client.post(link, {"password": "a new hope 1977"})
    assert get_user(client).check_password("a new hope 1977")
    assert get_user(lost_phone).is_anonymous
    assert Client().get(link).status_code == 404


def test_a_reset_link_opens_only_its_own_account(client, ann):
    bob = User.objects.create_user("Bob", password=PASSWORD)
    assert client.get(reset_path(ann).replace(f"/{ann.pk}/", f"/{bob.pk}/")).status_code == 404
    with pytest.raises(CommandError, match="No account is named 'Eve'"):
        call_command("reset_link", "Eve")


def test_one_click_entry_exists_only_in_the_demo_and_for_its_cast(client, settings, ann):
    gm = User.objects.create_user("gm")
    User.objects.create_user("bob")
    assert client.post("/account/demo/gm").status_code == 404
    assert "/account/demo/" not in client.get("/account/login").text
    settings.FORCESHEET_DEMO = True
    assert client.post("/account/demo/bob").status_code == 404
    client.post("/account/demo/gm")
    assert get_user(client) == gm
