"""Reading files from the admin's own disk: scripts, their attachments and `.env`."""

from pathlib import Path

from bot.importers import files
from rules.refusals import Refusal, Unreadable


def read_bytes(path: Path) -> bytes:
    """A file's bytes, or enough of them to show that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(files.MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read {path}: {error.strerror}.") from None


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def decode(data: bytes, name: str) -> str:
    """Text however an editor saved it. Unlike an attachment, it may be empty."""
    if not data.strip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe"):
        return ""
    try:
        # Files joined end to end keep a byte order mark in the middle.
        return files.decode(data).replace("\ufeff", "")
    except Refusal:
        limit = f"{files.MAX_BYTES >> 20} MB"
        raise Unreadable(f"{name} is not plain text of up to {limit}. Save it as UTF-8.") from None
