"""Opens an upload, which is one file or a zip of several."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from reminders.exchange import limits
from reminders.exchange.reading.source import Source, UnreadableError, stem_of

ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")
ZIP_DIRECTORY_ENTRY = b"PK\x01\x02"
ZIP_ENCRYPTED = 0x1
# Anything else in a zip is an attachment, and is never unpacked.
READABLE = (".csv", ".tsv", ".json", ".ics", ".txt")
WORKBOOK_MEMBERS = {"xl/workbook.xml", "content.xml", "Index/Document.iwa"}
OLD_WORKBOOK_START = b"\xd0\xcf\x11\xe0"
FOLD_IN_A_CHARACTER = re.compile(rb"\r?\n[ \t](?=[\x80-\xbf])")


def too_large() -> UnreadableError:
    most = limits.FILE_BYTES // limits.MEGABYTE
    return UnreadableError(_("A file may be at most %s MB, also when unpacked.") % most)


def sources_in(upload: Source) -> Iterator[Source]:
    """The file itself, or each member of a zip that may hold to-dos."""
    if len(upload.data) > limits.FILE_BYTES:
        raise too_large()
    if upload.data.startswith(OLD_WORKBOOK_START):
        raise _a_workbook()
    if not upload.data.startswith(ZIP_START):
        yield replace(upload, data=_with_whole_characters(upload.data))
        return
    if upload.data.count(ZIP_DIRECTORY_ENTRY) > limits.ZIP_MEMBERS:
        raise UnreadableError(_("A zip may hold at most %s files.") % f"{limits.ZIP_MEMBERS:,}")
    try:
        # Many programs write a name in UTF-8 without saying so.
        with ZipFile(BytesIO(upload.data), metadata_encoding="utf-8") as archive:
            members = _readable_members(archive)
            keys = _keys(members)
            for member in members:
                with archive.open(member) as packed:
                    data = _with_whole_characters(packed.read(member.file_size))
                yield replace(upload, name=member.filename, data=data, key_in_zip=keys[member])
    except UnicodeDecodeError:
        message = _("The names in this zip are not in UTF-8. Unpack it and import its files.")
        raise UnreadableError(message) from None
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise UnreadableError(_("This zip is damaged. Download it again.")) from None


def _readable_members(archive: ZipFile) -> list[ZipInfo]:
    if WORKBOOK_MEMBERS.intersection(archive.namelist()):
        raise _a_workbook()
    members = [
        member
        for member in archive.infolist()
        for path in [PurePosixPath(member.filename)]
        if path.suffix.lower() in READABLE and not path.name.startswith(".")
    ]
    if sum(member.file_size for member in members) > limits.FILE_BYTES:
        raise too_large()
    # Other methods unpack a block whole, whatever size the zip claims.
    usual = (ZIP_STORED, ZIP_DEFLATED)
    if any(m.flag_bits & ZIP_ENCRYPTED or m.compress_type not in usual for m in members):
        raise UnreadableError(
            _("This zip has a password or unusual compression. Unpack it and import its files.")
        )
    return members


def _keys(members: list[ZipInfo]) -> dict[ZipInfo, str]:
    """Of `Work [9].csv` and `Work [10].csv`, the older keeps the key it had alone: `Work`."""
    by_key: dict[str, ZipInfo] = {}
    for member in sorted(members, key=lambda each: (len(each.filename), each.filename)):
        name = PurePosixPath(member.filename).name
        choices = (stem_of(name), name, member.filename, f"{name}/{len(by_key)}")
        by_key[next(key for key in choices if key not in by_key)] = member
    return {member: key for key, member in by_key.items()}


def _with_whole_characters(data: bytes) -> bytes:
    """A calendar may fold a line in the middle of a character (RFC 5545, 3.1)."""
    return FOLD_IN_A_CHARACTER.sub(b"", data) if b"BEGIN:V" in data[:20] else data


def _a_workbook() -> UnreadableError:
    return UnreadableError(_("This is a spreadsheet. Save it as CSV, and import that."))
