"""The real settings, plus the baseline's tables and route."""

from forcesheet.settings import *  # noqa: F403
from forcesheet.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.bench.baseline"]
ROOT_URLCONF = "tests.bench.baseline.urls"
