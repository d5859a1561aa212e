"""What the settings read from the environment and the data folder. Imports nothing of Django's."""

import os
import re
import secrets
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from platformdirs import user_data_path


def switch(name: str) -> bool:
    value = os.environ.get(name, "").strip().lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise SystemExit(f"{name} must be yes or no, not {value!r}.")
    return value in ("1", "true", "yes", "on")


def data_folder(*, demo: bool) -> Path:
    home = Path(os.environ.get("FORCESHEET_HOME") or user_data_path("forcesheet", appauthor=False))
    home = home.expanduser().resolve()
    folder = home / "demo" if demo else home
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise SystemExit(f"Cannot use {folder} as the data folder: {error.strerror}.") from error
    return folder


def secret_key(home: Path) -> str:
    if given := os.environ.get("FORCESHEET_SECRET_KEY"):
        return given
    path = home / "secret_key"
    if not path.exists():
        # Renamed into place, so a crash cannot leave half a key.
        with tempfile.NamedTemporaryFile("w", dir=home, delete=False) as draft:
            draft.write(secrets.token_urlsafe(48))
        Path(draft.name).replace(path)
    return path.read_text().strip()


def public_url() -> str:
    """The address that people type, as scheme://host[:port], or "" on a home network."""
    given = os.environ.get("FORCESHEET_URL", "").strip().lower().rstrip("/")
    if not given:
        return ""
    with suppress(ValueError):
        url = urlsplit(given)
        if url.scheme in ("http", "https") and url.hostname and not url.path:
            return given.removesuffix(":443" if url.scheme == "https" else ":80")
    raise SystemExit(f"FORCESHEET_URL must look like https://sheets.example.org, not {given!r}.")


def discord_api() -> str:
    """The address of Discord's API, with its version, or "" if nothing may be posted."""
    given = os.environ.get("FORCESHEET_DISCORD_API", "").strip().rstrip("/")
    if given.lower() in ("0", "false", "no", "off"):
        return ""
    base = given or "https://discord.com/api"
    if not re.fullmatch(
        r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?(/[\w./~-]*)?", base, re.ASCII
    ):
        raise SystemExit("FORCESHEET_DISCORD_API must be off, or like https://discord.com/api.")
    return base if re.search(r"/v\d+$", base) else f"{base}/v10"


def database(home: Path, *, demo: bool) -> dict[str, Any]:
    """Each of a worker's few threads keeps one connection, and reopens it when it has broken."""
    url = os.environ.get("DATABASE_URL", "").strip()
    # Anyone can enter the demo, so it never opens the real database.
    if demo or not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": home / "forcesheet.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction that reads and then writes fails at once on a busy file.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # The default of 128 is fewer than the queries of a few pages.
                "cached_statements": 512,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise SystemExit("DATABASE_URL must start with postgresql://. Unset it to use SQLite.")
    if not find_spec("psycopg"):
        raise SystemExit("PostgreSQL needs its driver: install forcesheet with [postgres].")
    try:
        config = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        raise SystemExit(
            "DATABASE_URL cannot be read. Percent-encode any punctuation in its password."
        ) from None
    # Without these, a database host that vanishes holds its callers for hours.
    patience = {"connect_timeout": 5, "keepalives_idle": 30, "tcp_user_timeout": 30_000}
    return config | {"OPTIONS": patience | config.get("OPTIONS", {})}  # type: ignore[operator]
