"""Reads the JSON files of a zip in memory, within limits that are checked before any unpacking."""

import io
import zlib
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bot.importers.files import check_size
from rules.names import quoted
from rules.refusals import Refusal, Unreadable

MAX_FILES = 200
MAX_UNPACKED = 12 * 2**20

_ONE_BOOK = "Zip the files of one book, and attach that."
_LISTED_FILE = b"PK\x01\x02"
_ENCRYPTED = 0x1


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def json_files(data: bytes) -> dict[PurePosixPath, bytes]:
    check_size(len(data))
    # Counted in the bytes, since merely opening a zip of 100,000 files takes a second.
    if data.count(_LISTED_FILE) > MAX_FILES:
        raise Refusal(f"The zip has over {MAX_FILES} files. {_ONE_BOOK}")
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            wanted = [each for each in archive.infolist() if _is_json(_path(each))]
            if sum(each.file_size for each in wanted) > MAX_UNPACKED:
                raise Refusal(f"The zip unpacks to over {MAX_UNPACKED // 2**20} MB. {_ONE_BOOK}")
            return {_path(each): _unpacked(archive, each) for each in wanted}
    except Refusal:
        raise
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError):
        raise Unreadable("The zip is damaged or cut short. Make it again.") from None


def _path(member: ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/"))


def _is_json(path: PurePosixPath) -> bool:
    """macOS adds a hidden twin of each file."""
    return path.suffix.lower() == ".json" and not path.name.startswith(".")


def _unpacked(archive: ZipFile, member: ZipInfo) -> bytes:
    name = quoted(_path(member).name)
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable(f"{name} in the zip needs a password. Zip it again without one.")
    # Only with these two does zipfile stop unpacking at the size that it is asked for.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unreadable(f"{name} in the zip is packed in an unusual way. Make an ordinary zip.")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
