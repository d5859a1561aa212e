"""Runs schemathesis against our own schema, on a throwaway server on loopback.

`python -m tests.fuzz ARGUMENTS...` passes the arguments on to `schemathesis run`.
"""

import subprocess
import sys
from tempfile import TemporaryDirectory

from tests.servers import installed

# The rules refuse much that fits the schema, and forms read "1,000" as a number on purpose.
UNSUITED = "positive_data_acceptance,negative_data_rejection"

with TemporaryDirectory(prefix="forcesheet-fuzz-") as home, installed(home) as site:
    (gm,) = site.start().people("gm")
    options = {
        "--header": f"Authorization: Bearer {gm.token}",
        "--checks": "all",
        "--exclude-checks": UNSUITED,
        "--phases": "coverage,fuzzing",
        "--max-examples": "25",
        "--suppress-health-check": "all",
        "--generation-database": "none",
    }
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/v1/openapi.json"]
    command += [part for option in options.items() for part in option]
    ours = {
        "SCHEMATHESIS_HOOKS": "tests.fuzz.hooks",
        "DJANGO_SETTINGS_MODULE": "forcesheet.settings",
        "NO_PROXY": "127.0.0.1",
    }
    status = subprocess.call([*command, *sys.argv[1:]], env=site.env | ours, cwd=home)
    print(f"The server's log:\n{site.log()}")
sys.exit(status)
