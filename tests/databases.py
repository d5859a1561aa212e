"""Migrating takes seconds, so a migrated SQLite file is kept until the migrations change."""

import hashlib
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import django

ROOT = Path(__file__).resolve().parent.parent
KEPT = ROOT / ".pytest_cache" / "migrated"


def fingerprint():
    """Of everything that decides the tables: `columns.py` writes their CHECK clauses."""
    package = ROOT / "forcesheet"
    sources = [*package.rglob("migrations/*.py"), package / "campaigns/columns.py"]
    digest = hashlib.sha256(f"{django.__version__} {sqlite3.sqlite_version}".encode())
    for path in [*sorted(sources), package / "settings.py"]:
        digest.update(bytes(path.relative_to(package)) + path.read_bytes())
    return digest.hexdigest()[:20]


def migrated_file():
    kept = KEPT / f"{fingerprint()}.sqlite3"
    if not kept.exists():
        KEPT.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=KEPT) as home:
            subprocess.run(
                [sys.executable, "-m", "forcesheet", "migrate", "--skip-checks", "--verbosity=0"],
                env=os.environ | {"FORCESHEET_HOME": home, "DATABASE_URL": ""},
                cwd=ROOT,
                check=True,
            )
            # Renamed into place, as another test process may be waiting to read it.
            Path(home, "forcesheet.sqlite3").replace(kept)
    return kept


def copy_migrated(target):
    """Fill an open SQLite connection with the empty tables."""
    with closing(sqlite3.connect(f"{migrated_file().as_uri()}?immutable=1", uri=True)) as source:
        source.backup(target)
