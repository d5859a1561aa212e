import os
import tempfile

os.environ["FORCESHEET_HOME"] = tempfile.mkdtemp(prefix="forcesheet-tests-")

from forcesheet.settings import *  # noqa: F403
