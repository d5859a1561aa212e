"""The real settings, with a throwaway data folder. DATABASE_URL runs the tests on PostgreSQL."""

import atexit
import gc
import os
import shutil
import sys
import tempfile

# Container images often set this. Each of the suite's many processes would compile everything anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(50_000)

for name in [name for name in os.environ if name.startswith("FORCESHEET_")]:
    del os.environ[name]
# No test may reach Discord. Those about it name a stand-in of their own.
os.environ["FORCESHEET_DISCORD_API"] = "off"
os.environ["FORCESHEET_HOME"] = tempfile.mkdtemp(prefix="forcesheet-tests-")
atexit.register(shutil.rmtree, os.environ["FORCESHEET_HOME"], ignore_errors=True)

from forcesheet.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
