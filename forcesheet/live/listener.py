"""PostgreSQL's side of the fan-out: one LISTEN for each worker."""

import logging
import threading
from collections.abc import Callable

import psycopg
from django.db import connection

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1


class Listener(threading.Thread):
    """A thread, because psycopg's asyncio side does not run on Windows' default event loop."""

    def __init__(self, channel: str, hear: Callable[[str], object]) -> None:
        super().__init__(name="listener", daemon=True)
        self.channel, self.hear = channel, hear
        self.listening, self.stopping = threading.Event(), threading.Event()

    def run(self) -> None:
        while not self.stopping.is_set():
            try:
                self.listen()
            except psycopg.Error as error:
                if self.listening.is_set():
                    logger.warning("Live updates wait for the database: %s", error)
                self.listening.clear()
                self.stopping.wait(RETRY_SECONDS)

    def listen(self) -> None:
        with psycopg.connect(**connection.get_connection_params(), autocommit=True) as database:
            database.execute(f"LISTEN {self.channel}")
            # Whatever was announced while no one listened is gone. An empty payload says so.
            self.hear("")
            self.listening.set()
            while not self.stopping.is_set():
                for notice in database.notifies(timeout=RETRY_SECONDS):
                    self.hear(notice.payload)
