"""The backup file: a zip of a manifest, the secret key and each table's rows."""

import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import orjson
from click import ClickException
from pydantic import AwareDatetime, BaseModel

FORMAT = 1
MANIFEST = "manifest.json"
SECRET_KEY = "secret-key"
PEOPLE = "reminders_user"
TODOS = "reminders_todo"

Batch = Sequence[Any]


class Table(BaseModel):
    columns: list[str]
    rows: int
    # The highest id ever given, which a deleted row may have had.
    last_id: int | None


class Manifest(BaseModel):
    format: int = FORMAT
    created: AwareDatetime
    database: str
    migrations: set[tuple[str, str]]
    tables: dict[str, Table]

    @property
    def summary(self) -> str:
        people, todos = self.tables[PEOPLE].rows, self.tables[TODOS].rows
        return f"accounts {people:,}, to-dos {todos:,}"


class Writer:
    def __init__(self, file: ZipFile) -> None:
        self._file = file

    def add_rows(self, table: str, batches: Iterable[Batch]) -> int:
        """A batch to a line. Gives the number of rows."""
        count = 0
        with self._file.open(_entry(table), "w", force_zip64=True) as entry:
            for batch in batches:
                entry.write(orjson.dumps(batch, option=orjson.OPT_APPEND_NEWLINE))
                count += len(batch)
        return count

    def finish(self, manifest: Manifest, secret_key: str) -> None:
        self._file.writestr(SECRET_KEY, secret_key)
        self._file.writestr(MANIFEST, manifest.model_dump_json(indent=1))


class Backup:
    """Reads the whole file once when it is made, so that damage shows before any use."""

    def __init__(self, file: ZipFile) -> None:
        self._file = file
        manifest = orjson.loads(file.read(MANIFEST))
        if manifest["format"] > FORMAT:
            raise too_new()
        self.manifest = Manifest.model_validate(manifest)
        self.secret_key = file.read(SECRET_KEY).decode()
        for name, table in self.manifest.tables.items():
            if sum(map(len, self.rows(name))) != table.rows:
                raise ValueError(f"rows of {name} are missing")

    def rows(self, table: str) -> Iterator[Batch]:
        with self._file.open(_entry(table)) as entry:
            yield from map(orjson.loads, entry)


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    try:
        with written_whole(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as f:
            yield Writer(f)
    except OSError as error:
        raise ClickException(f"Cannot write the backup {path}: {error.strerror}.") from None


@contextmanager
def reading(path: Path) -> Iterator[Backup]:
    with path.open("rb") as file:
        try:
            backup = Backup(ZipFile(file))
        except (
            *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),  # of the zip
            *(KeyError, TypeError, ValueError),  # of what it holds
        ) as error:
            cause = str(error).partition("\n")[0].strip('"')
            raise ClickException(
                f"{path} is damaged, or was not made by `todo-ai backup` ({cause})."
                " Nothing was changed."
            ) from None
        yield backup


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes its name once it is all on disk."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".partial")
    try:
        with open(handle, "wb") as draft:
            yield draft
            draft.flush()
            os.fsync(handle)
        os.replace(name, path)
    finally:
        Path(name).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as file:
            return {MANIFEST, SECRET_KEY} <= set(file.namelist())
    except (BadZipFile, OSError):
        return False


def too_new() -> ClickException:
    return ClickException(
        "This backup was made by a newer version of Todo AI. Upgrade, then restore it."
        " Nothing was changed."
    )


def _entry(table: str) -> str:
    return f"tables/{table}.jsonl"
