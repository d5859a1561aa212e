"""The real settings, with a throwaway data folder. DATABASE_URL runs the tests on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("FORCESHEET_")]:
    del os.environ[name]
os.environ["FORCESHEET_HOME"] = tempfile.mkdtemp(prefix="forcesheet-tests-")
atexit.register(shutil.rmtree, os.environ["FORCESHEET_HOME"], ignore_errors=True)

from forcesheet.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
