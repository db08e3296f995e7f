"""Makes backups: those that an operator asks for, and the copies taken before a risky step."""

from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from todo_ai.backups import archive, tables
from todo_ai.backups.archive import Manifest, Table

UPGRADE_COPIES_KEPT = 3


def back_up(path: Path) -> Manifest:
    with archive.writing(path) as writer, tables.snapshot():
        manifest = Manifest(
            created=timezone.now(),
            database=connection.vendor,
            migrations=tables.applied_migrations(),
            tables={},
        )
        for name in tables.names():
            columns = tables.columns(name)
            rows = writer.add_rows(name, tables.read(name, columns))
            manifest.tables[name] = Table(columns=columns, rows=rows, last_id=tables.last_id(name))
        writer.finish(manifest, settings.SECRET_KEY)
    return manifest


def copy_before_upgrade(next_migration: str) -> Path:
    """Named for the migration, so that one which fails at every start pushes out no other copy."""
    path = copies_folder() / f"before-upgrade-{next_migration}.zip"
    back_up(path)
    copies = sorted(path.parent.glob("before-upgrade-*.zip"), key=lambda each: each.stat().st_mtime)
    for old in copies[:-UPGRADE_COPIES_KEPT]:
        old.unlink()
    return path


def place_for_replaced(suffix: str) -> Path:
    return copies_folder() / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}{suffix}"


def copies_folder() -> Path:
    folder: Path = settings.CONFIG.data_dir / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder
