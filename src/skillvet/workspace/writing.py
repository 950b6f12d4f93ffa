"""Writes that leave the old file or the new one, and never half of either."""

import errno
import os
import stat
from contextlib import suppress

from skillvet.core.errors import SkillvetError


def write_file(path: str, data: bytes, durable: bool = True) -> None:
    """Keeps the permissions of an existing file, and writes through a symbolic link."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # such as /dev/stdout
            with open(path, "wb") as device:
                device.write(data)
        else:
            _replace(os.path.realpath(path), data, durable)
    except OSError as error:
        raise _not_written(path, error) from None


def append_line(path: str, line: bytes) -> None:
    """The whole line or none of it, and never onto the end of a line that was cut off."""
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "a+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(0, size - 1))
            data = line if file.read(1) in (b"", b"\n") else b"\n" + line
            if file.write(data) != len(data):
                file.truncate(size)
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    except OSError as error:
        raise _not_written(path, error) from None


def append_text(path: str, text: str) -> None:
    """Raises `OSError`."""
    with open(path, "a", encoding="utf-8") as file:
        file.write(text)


def keep_from_npm(folder: str) -> None:
    """A nested ignore file beats package.json's `files`, so npm never packs the folder."""
    path = os.path.join(folder, ".npmignore")
    if not os.path.lexists(path):
        write_file(path, b"*\n")


def _not_written(path: str, error: OSError) -> SkillvetError:
    return SkillvetError(f"Cannot write the file: {str(error.strerror).lower()}", path)


def _replace(path: str, data: bytes, durable: bool) -> None:
    folder = os.path.dirname(path)
    os.makedirs(folder, exist_ok=True)
    temporary = os.path.join(folder, f".skillvet-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            with suppress(FileNotFoundError):
                old = os.stat(path)
                if hasattr(os, "fchown"):
                    with suppress(OSError):
                        os.fchown(file.fileno(), old.st_uid, old.st_gid)
                os.chmod(temporary, stat.S_IMODE(old.st_mode))
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(temporary, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(temporary)
        raise
