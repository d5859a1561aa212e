"""Static files with no build step.

They are served from where they lie, under a folder named for the hash of them all. So browsers
keep them for good, and relative imports in scripts and styles need no rewriting.
"""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from whitenoise.middleware import WhiteNoiseMiddleware


@cache
def versioned_prefix() -> str:
    if settings.DEBUG:
        return str(settings.STATIC_URL)
    found = (
        (name, storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    )
    digest = hashlib.sha256()
    for name, path in sorted(found):
        digest.update(name.encode() + Path(path).read_bytes())
    return f"{settings.STATIC_URL}{digest.hexdigest()[:12]}/"


class VersionedStorage(StaticFilesStorage):
    def __init__(self) -> None:
        super().__init__(base_url=versioned_prefix())


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def add_files_from_finders(self) -> None:
        # The plain address serves whatever cannot know the hash, and is cached only briefly.
        for self.static_prefix in (settings.STATIC_URL, versioned_prefix()):
            super().add_files_from_finders()

    def immutable_file_test(self, path: str, url: str) -> bool:
        return not settings.DEBUG and url.startswith(versioned_prefix())
