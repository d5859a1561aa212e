"""A throwaway PostgreSQL server on loopback, which a test may stop, crash or starve of disk.

`python -m tests.postgres COMMAND...` runs a command with DATABASE_URL pointing at one.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.servers import free_port

# Debian keeps the server's programs off the PATH.
SEARCH = [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
PG_CTL = shutil.which("pg_ctl", path=os.pathsep.join(SEARCH))
# PostgreSQL refuses to run as root.
OWNER = "postgres" if os.geteuid() == 0 else None


class Cluster:
    def __init__(self, folder):
        self.folder, self.port = Path(folder), free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"

    def run(self, *command, check=True):
        done = subprocess.run(command, user=OWNER, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0 or not check, done.stdout + done.stderr

    def control(self, *arguments, check=True):
        self.run(PG_CTL, "--pgdata", self.folder / "data", *arguments, check=check)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self.control("start", "--wait", "--log", self.folder / "log", "--options", options)

    def crash(self):
        self.control("stop", "--mode", "immediate", check=False)

    def processes(self):
        main = (self.folder / "data/postmaster.pid").read_text().split()[0]
        children = subprocess.check_output(["pgrep", "--parent", main], text=True)
        return [main, *children.split()]


@contextmanager
def running_cluster():
    assert PG_CTL, "PostgreSQL's server programs are not installed"
    with TemporaryDirectory(prefix="forcesheet-postgres-") as folder:
        if OWNER:
            shutil.chown(folder, OWNER)
        cluster = Cluster(folder)
        cluster.control("init", "--options", "-U postgres -A trust -E UTF8 --locale C.UTF-8 -N")
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.crash()


if __name__ == "__main__":
    with running_cluster() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": cluster.url}))
