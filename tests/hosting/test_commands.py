import re
import socket
import stat
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from forcesheet.accounts.models import User
from forcesheet.accounts.tokens import user_for_token
from forcesheet.hosting import addresses, environment
from forcesheet.hosting.management.commands.serve import welcome
from tests.servers import fetch


def test_a_first_start_prints_a_link_and_keeps_one_private_key(install):
    site = install().start()
    key = (site.home / "secret_key").read_text()
    link = re.search(r"first account at (\S+)", site.log())[1]
    site.stop()
    site.start()
    assert len(key) >= 50
    assert (site.home / "secret_key").read_text() == key
    assert stat.S_IMODE((site.home / "secret_key").stat().st_mode) == 0o600
    assert fetch(link)[0] == 200
    assert "Only this computer can reach it" in site.log()
    assert "Traceback" not in site.log()


def test_token_alone_sets_up_a_new_installation_and_prints_only_the_token(install):
    assert re.fullmatch(r"fs_[\w-]{43}\n", install(empty=True).attempt("token", "Ann").stdout)


def test_token_finds_an_account_in_any_case(db, capsys):
    call_command("token", "Ólaf")
    call_command("token", "óLAF")
    first, second = capsys.readouterr().out.split()
    assert first != second
    assert user_for_token(first) == user_for_token(second) == User.objects.get()


@pytest.mark.parametrize("name", ["", "<b>", "x" * 41])
def test_token_refuses_a_name_that_sign_up_would(db, name):
    with pytest.raises(CommandError, match="That name will not do"):
        call_command("token", name)


@pytest.mark.sqlite
def test_several_workers_on_sqlite_are_refused_with_the_reason():
    with pytest.raises(CommandError, match=r"need PostgreSQL.*live updates"):
        call_command("serve", workers=2)


def test_a_port_in_use_is_refused_before_anything_is_touched():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"Cannot listen on 127.0.0.1, port {port}"):
            call_command("serve", port=port)


@pytest.fixture
def laptop(monkeypatch, settings, tmp_path):
    settings.HOME = tmp_path
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "169.254.1.9", "wlan0": "10.0.0.7"}
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in found.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    monkeypatch.setattr("forcesheet.hosting.adapters.routing_table", lambda: "")


def test_serving_on_every_interface_names_the_home_network_first(db, laptop):
    assert re.findall(r"phones.* (http\S+)", welcome("0.0.0.0", 8000)) == [
        "http://10.0.0.7:8000/",
        "http://172.17.0.1:8000/",
    ]


def test_a_link_made_on_localhost_names_the_address_for_phones(db, laptop, settings):
    welcome("0.0.0.0", 8000)

    def link(host):
        return addresses.for_others(f"http://{host}")[0] + "/join/x"

    assert link("localhost:8000") == "http://10.0.0.7:8000/join/x"
    assert link("gm-laptop.local:8000") == "http://gm-laptop.local:8000/join/x"
    settings.FORCESHEET_URL = "https://sheets.example.org"
    assert link("localhost:8000") == "https://sheets.example.org/join/x"


def test_django_finds_nothing_amiss_for_a_public_server(install):
    site = install("", FORCESHEET_URL="https://sheets.example.org")
    assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING")


@pytest.mark.parametrize("typed", ["https://Sheets.Example.org/", "https://sheets.example.org:443"])
def test_the_public_address_is_read_as_browsers_send_it(monkeypatch, typed):
    monkeypatch.setenv("FORCESHEET_URL", typed)
    assert environment.public_url() == "https://sheets.example.org"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("FORCESHEET_URL", "sheets.example.org"),
        ("FORCESHEET_URL", "https://example.org/sheets"),
        ("FORCESHEET_OPEN_SIGNUP", "perhaps"),
        ("DATABASE_URL", "mysql://127.0.0.1/sheets"),
        ("DATABASE_URL", "postgresql://me:se/cret@127.0.0.1/sheets"),
    ],
)
def test_a_mistyped_setting_is_named(install, name, value):
    done = install("", **{name: value}).attempt("check")
    assert done.returncode == 1
    assert done.stderr.startswith(name)
    assert "cret" not in done.stderr


def test_the_demo_never_opens_the_real_database(monkeypatch, tmp_path):
    monkeypatch.setenv("FORCESHEET_HOME", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", "postgresql://127.0.0.1/real")
    home = environment.data_folder(demo=True)
    assert environment.database(home, demo=True)["NAME"] == tmp_path / "demo/forcesheet.sqlite3"
