"""The application that uvicorn serves."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "forcesheet.settings")
django.setup()

from forcesheet.hosting.handler import PooledHandler  # noqa: E402

application = PooledHandler()
