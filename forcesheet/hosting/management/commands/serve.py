from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.core.management import BaseCommand, CommandError
from django.db import connection

from forcesheet.hosting.upgrade import upgrade


class Command(BaseCommand):
    help = "Migrate the database, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones connect")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="above 1 needs PostgreSQL")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if workers > 1 and connection.vendor == "sqlite":
            raise CommandError("Several workers need PostgreSQL.")
        upgrade()
        connection.close()
        print(f"forcesheet is at http://{host}:{port}/", flush=True)
        uvicorn.run(
            "forcesheet.asgi:application",
            host=host,
            port=port,
            workers=workers,
            lifespan="off",
            log_level="warning",
        )
