import socket
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from forcesheet.accounts.links import first_account_path, needs_first_account
from forcesheet.hosting import addresses
from forcesheet.hosting.command import HostCommand
from forcesheet.hosting.upgrade import upgrade


class Command(HostCommand):
    help = "Migrate the database, then serve the site. Add --demo for a ready-made party."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones connect")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="above 1 needs PostgreSQL")
        parser.add_argument("--reset", action="store_true", help="with --demo, start it afresh")

    def handle(
        self, *args: Any, host: str, port: int, workers: int, reset: bool = False, **options: Any
    ) -> None:
        if reset and not settings.FORCESHEET_DEMO:
            raise CommandError("Only the demo can be reset. Run: forcesheet serve --demo --reset")
        if not 1 <= workers <= 64:
            raise CommandError("--workers must be from 1 to 64.")
        if workers > 1 and connection.vendor == "sqlite":
            raise CommandError(
                "Several workers need PostgreSQL: on SQLite, one worker's live updates cannot "
                "reach the pages of another. Set DATABASE_URL, or leave out --workers."
            )
        # Before migrating, because the port's owner may be an older forcesheet on this very data.
        check_port(host, port)
        if settings.FORCESHEET_DEMO:
            self.stdout.write("Setting out the demo. Its first start takes a little longer.")
            self.stdout.flush()
        upgrade()
        if settings.FORCESHEET_DEMO:
            call_command("load_demo", reset=reset)
        call_command("clearsessions")
        call_command("clear_leftovers")
        self.stdout.write(welcome(host, port))
        self.stdout.flush()
        connection.close()
        uvicorn.run(
            "forcesheet.asgi:application",
            host=host,
            port=port,
            workers=workers,
            log_level="warning",
            server_header=False,
            # Taps come seconds apart, and should not each pay for a new connection.
            timeout_keep_alive=75,
            timeout_graceful_shutdown=5,
            timeout_worker_healthcheck=30,
            ws_max_size=1024,
            ws_per_message_deflate=False,
        )


def check_port(host: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise CommandError("--port must be from 1 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --host or --port."
        ) from error


def welcome(host: str, port: int) -> str:
    here, *for_phones = addresses.reachable(host, port)
    addresses.remember(host, port)
    if settings.FORCESHEET_URL:
        here, for_phones = settings.FORCESHEET_URL, []
    lines = [f"forcesheet is at {here}/"]
    lines += [f"On phones in the same network, open {address}/" for address in for_phones]
    if addresses.is_loopback(host) and not settings.FORCESHEET_URL:
        lines.append("Only this computer can reach it. Add --host 0.0.0.0 to let phones in.")
    if settings.FORCESHEET_DEMO:
        lines.append("This is the demo: anyone who can reach it can enter as the GM or a player.")
    elif needs_first_account():
        lines.append(f"Make the first account at {here}{first_account_path()}")
    return "\n".join([*lines, f"Data folder: {settings.HOME}", "Press Ctrl+C to stop."])
