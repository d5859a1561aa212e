"""Throwaway installations on loopback, running the real server with the baseline added."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.bench.sheets import PLAYBOOKS
from tests.servers import Installation, installed

COMMAND = (sys.executable, "-m", "django")


@dataclass(frozen=True)
class Table:
    """`gm` is a session key, and each player is a session key with a character's id."""

    port: int
    system: str
    campaign: int
    gm: str
    players: list

    @property
    def playbook(self):
        return PLAYBOOKS[self.system]


@dataclass(frozen=True)
class Site:
    installation: Installation

    def seed(self, function, **arguments):
        """Call a function of `seeding` on this site's database."""
        code = f"from tests.bench import seeding; seeding.run({function!r}, {arguments!r})"
        return json.loads(self.installation.python(code))

    def tables(self, number=1, **options):
        made = self.seed("tables", number=number, **options)
        return [Table(self.installation.port, **table) for table in made]

    def start(self):
        self.installation.start()

    def megabytes(self):
        """The server's resident memory."""
        asked = ["ps", "-o", "rss=", "-p", str(self.installation.process.pid)]
        return int(subprocess.check_output(asked)) * 1024 / 1e6

    def processor_seconds(self):
        """What the server has used, as Linux counts it. Waiting for a core adds nothing."""
        stat = Path(f"/proc/{self.installation.process.pid}/stat").read_text()
        user, system = stat.rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self):
        """The most that it has ever held, as Linux counts it."""
        status = Path(f"/proc/{self.installation.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6


@contextmanager
def new_site(like=None):
    """With empty tables, or a copy of a site that has not been started."""
    with (
        tempfile.TemporaryDirectory(prefix="forcesheet-bench-") as home,
        installed(
            home,
            like=like and like.installation,
            command=COMMAND,
            DJANGO_SETTINGS_MODULE="tests.bench.settings",
            FORCESHEET_SECRET_KEY="the same for every copy, so that sessions carry over",
            FORCESHEET_DEBUG="no",
            FORCESHEET_DEMO="no",
            FORCESHEET_URL="",
        ) as installation,
    ):
        if not like:
            installation.run("migrate", "--run-syncdb")
        yield Site(installation)
