"""Opens an upload, which is one file or a zip of several."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

from reminders.exchange import limits
from reminders.exchange.reading.ics_components import with_whole_characters
from reminders.exchange.reading.source import Source, UnreadableError

ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")
ZIP_DIRECTORY_ENTRY = b"PK\x01\x02"
ZIP_ENCRYPTED, ZIP_NAME_IS_UTF8 = 0x1, 0x800
# Anything else in a zip is an attachment, and is never unpacked.
READABLE = (".csv", ".tsv", ".json", ".ics", ".txt")
WORKBOOK_MEMBERS = {"xl/workbook.xml", "content.xml", "Index/Document.iwa"}
OLD_WORKBOOK_START = b"\xd0\xcf\x11\xe0"


def too_large() -> UnreadableError:
    most = limits.FILE_BYTES // limits.MEGABYTE
    return UnreadableError(_("A file may be at most %s MB, also when unpacked.") % most)


def is_zip(upload: Source) -> bool:
    return upload.data.startswith(ZIP_START)


def sources_in(upload: Source) -> Iterator[Source]:
    """The file itself, or each member of a zip that may hold to-dos."""
    if len(upload.data) > limits.FILE_BYTES:
        raise too_large()
    if upload.data.startswith(OLD_WORKBOOK_START):
        raise _a_workbook()
    if not is_zip(upload):
        yield replace(upload, data=with_whole_characters(upload.data))
        return
    if upload.data.count(ZIP_DIRECTORY_ENTRY) > limits.ZIP_MEMBERS:
        raise UnreadableError(_("A zip may hold at most %s files.") % f"{limits.ZIP_MEMBERS:,}")
    try:
        with ZipFile(BytesIO(upload.data)) as archive:
            for member in _readable_members(archive):
                with archive.open(member) as packed:
                    data = with_whole_characters(packed.read(member.file_size))
                yield replace(upload, name=_name_of(member), data=data, in_zip=True)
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


def _name_of(member: ZipInfo) -> str:
    """Many programs write a name in UTF-8 without saying so."""
    if member.flag_bits & ZIP_NAME_IS_UTF8:
        return member.filename
    return member.filename.encode("cp437", "replace").decode(errors="replace")


def _a_workbook() -> UnreadableError:
    return UnreadableError(_("This is a spreadsheet. Save it as CSV, and import that."))
